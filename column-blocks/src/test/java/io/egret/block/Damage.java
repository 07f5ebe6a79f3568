package io.egret.block;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/** Seeded damage to bytes. */
public final class Damage {
  private Damage() {}

  /** Something that reads bytes. */
  public interface Reader {
    void read(byte[] bytes) throws IOException;
  }

  /** Damages the bytes in many ways, and fails if the reader throws anything but an IOException. */
  public static int countRefusals(byte[] sound, int tries, long seed, Reader reader) {
    Random random = new Random(seed);
    int refusals = 0;
    for (int i = 0; i < tries; i++) {
      try {
        reader.read(damage(sound, random));
      } catch (IOException refused) {
        refusals++;
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed + ", try " + i, e);
      }
    }
    return refusals;
  }

  private static byte[] damage(byte[] sound, Random random) {
    byte[] bytes = sound.clone();
    // Lengths and tags lie mostly at the start.
    int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 16));
    switch (random.nextInt(6)) {
      case 0 -> bytes = Arrays.copyOf(bytes, at);
      case 1 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + random.nextInt(10)), (byte) -1);
      case 2 -> bytes[at] = (byte) random.nextInt(5);
      default -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    }
    return Arrays.equals(bytes, sound) ? damage(sound, random) : bytes;
  }
}
