package dev.rowmill.internal.storage;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Map;

/** An upload that is completed when it is published, and else aborted. */
public final class UploadDraft implements Draft {
  private final ObjectStore store;
  private final String file;
  private final ObjectStore.Upload upload;
  private volatile boolean isOver;

  public UploadDraft(ObjectStore store, String file, ObjectStore.Upload upload) {
    this.store = store;
    this.file = file;
    this.upload = upload;
  }

  @Override
  public WritableByteChannel channel() {
    return upload.channel();
  }

  @Override
  public void publish() throws IOException {
    store.complete(Map.of(file, upload.ticket()));
    isOver = true;
  }

  @Override
  public void close() throws IOException {
    if (!isOver) {
      isOver = true;
      upload.abort();
    }
  }
}
