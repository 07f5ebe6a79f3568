package io.egret.ingest.report;

import io.egret.store.client.ErrorMessages;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A failure that the user can fix. Its message is complete, and names the file if there is one. */
public final class LoadException extends IOException implements ErrorMessages.Complete {
  private static final long serialVersionUID = 1;

  public LoadException(String message) {
    super(message);
  }

  public LoadException(String file, String reason) {
    super(file + ": " + reason);
  }

  private LoadException(String file, IOException cause) {
    super(file + ": " + reasonOf(cause), cause);
  }

  /** Work that touches a file and never the store, so that its failure stops no other file. */
  public interface FileWork<T> {
    T run() throws IOException;
  }

  public static <T> T withFileName(String file, FileWork<T> work) throws LoadException {
    try {
      return work.run();
    } catch (IOException e) {
      throw of(file, e);
    }
  }

  public static LoadException of(String file, IOException cause) {
    return cause instanceof LoadException complete ? complete : new LoadException(file, cause);
  }

  private static String reasonOf(IOException cause) {
    if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      return "no such file or folder";
    }
    return cause instanceof AccessDeniedException
        ? "permission denied"
        : Objects.toString(cause.getMessage(), cause.toString());
  }
}
