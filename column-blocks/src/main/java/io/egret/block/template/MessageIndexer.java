package io.egret.block.template;

import io.egret.block.column.Column;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.MemoryBudget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Makes a block's {@link MessageIndex}. A term never reaches across the edge of a slot, so each
 * distinct template and value is read once. Only a message with escapes, or with characters outside
 * ASCII, is rebuilt and read whole.
 */
public final class MessageIndexer {
  private final TemplateReader reader;
  private final Column templates;
  private final int rowCount;
  private final List<MessageIndex.Part> parts = new ArrayList<>();
  private final BitSet notPlain = new BitSet();

  /** A hostile header could name one large column in every slot. */
  private final MemoryBudget budget = new MemoryBudget();

  private MessageIndexer(TemplateReader reader) {
    this.reader = reader;
    this.templates = reader.column;
    this.rowCount = reader.rowCount();
  }

  public static MessageIndex index(TemplateReader reader) throws CorruptBlockException {
    return new MessageIndexer(reader).build();
  }

  private MessageIndex build() throws CorruptBlockException {
    BitSet rows = new BitSet(rowCount);
    for (int position = 0; position < templates.values().size(); position++) {
      rows.set(templates.rowAt(position));
    }
    addFixedText();
    for (int slot = 0; slot < reader.slots.length; slot++) {
      addSlot(slot);
    }
    addWholeMessages();
    return new MessageIndex(rows, List.copyOf(parts));
  }

  private void addFixedText() {
    WordLists lists = new WordLists();
    int[] numbers =
        templates
            .values()
            .mapTexts(
                (bytes, from, to) -> {
                  byte[] text = new Template(bytes, from, to).withStandIns();
                  return lists.addIfPlain(text, 0, text.length);
                });
    int[] listOfRow = new int[rowCount];
    for (int position = 0; position < numbers.length; position++) {
      listOfRow[templates.rowAt(position)] = numbers[position];
    }
    add(lists, listOfRow);
  }

  private void addSlot(int slot) throws CorruptBlockException {
    Column column = reader.slots[slot];
    WordLists lists = new WordLists();
    int[] numbers = column.values().mapTexts(lists::addIfPlain);
    budget.spend(lists.bytesRead());
    int[] listOfRow = new int[rowCount];
    for (int position = 0; position < numbers.length; position++) {
      int row = column.rowAt(position);
      // A row may have a value that its message does not spell.
      if (numbers[position] != WordLists.NONE
          && templates.positionOf(row) >= 0
          && reader.templateOf(row).hasSlot(slot)) {
        listOfRow[row] = numbers[position];
      }
    }
    add(lists, listOfRow);
  }

  private void addWholeMessages() throws CorruptBlockException {
    Column messages = reader.read(notPlain);
    WordLists lists = new WordLists();
    int[] listOfRow = new int[rowCount];
    for (int position = 0; position < messages.values().size(); position++) {
      listOfRow[messages.rowAt(position)] = lists.add(messages.values().text(position));
    }
    add(lists, listOfRow);
  }

  private void add(WordLists lists, int[] listOfRow) {
    for (int row = 0; row < rowCount; row++) {
      if (listOfRow[row] == WordLists.NOT_PLAIN) {
        notPlain.set(row);
      }
    }
    if (!lists.isEmpty()) {
      parts.add(new MessageIndex.Part(lists, listOfRow));
    }
  }
}
