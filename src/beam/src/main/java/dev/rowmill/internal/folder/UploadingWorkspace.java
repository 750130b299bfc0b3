package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.ObjectStore;
import dev.rowmill.internal.storage.UploadDraft;
import dev.rowmill.internal.table.TableType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps on an object store. Every file is uploaded to its final name, and completed only after
 * a look at the claim. A run that takes over deletes that claim and then aborts the uploads, so no
 * file of the earlier run appears after that.
 */
final class UploadingWorkspace extends Workspace {
  /** The uploads of other programs are left alone. */
  private static final Pattern OWN_FILE =
      Pattern.compile(
          "_temporary/.*|_SUCCESS|_manifest\\.json|([^/]+/)?(([^/]*=[^/]*/)*"
              + FolderNames.PART
              + "|\\.pig_schema)",
          Pattern.DOTALL);

  private final ObjectStore store;

  UploadingWorkspace(ObjectStore store, String folder) {
    super(store, folder);
    this.store = store;
  }

  @Override
  Claim prepareClaim() throws IOException {
    Optional<String> seen = store.version(FolderNames.LOCK);
    return () -> {
      // A request that is sent again finds what its first try wrote.
      boolean isFirst =
          store.putIf(FolderNames.LOCK, seen, folder().getBytes(UTF_8)) || holdsLock();
      if (isFirst) {
        writeClaim();
      }
      return isFirst;
    };
  }

  @Override
  Attempt attempt(String planId, int task, boolean isPartitioned) {
    return new Uploads(planId, task);
  }

  @Override
  Predicate<StagedFile> stillStaged(StagedFiles staging) throws IOException {
    Set<ObjectStore.OpenUpload> open = Set.copyOf(store.openUploads());
    return file -> open.contains(uploadOf(file));
  }

  @Override
  void publish(String target, Content content) throws IOException {
    ObjectStore.Upload upload = store.upload(target);
    try (Draft draft = new UploadDraft(store, target, upload)) {
      try (OutputStream out = Channels.newOutputStream(draft.channel())) {
        content.writeTo(out);
      }
      upload.ticket();
      checkClaim();
      draft.publish();
    }
  }

  /**
   * One file, such as the manifest, is deleted only as this run saw it. A batch cannot be called
   * back, so a run that finds itself ousted afterwards looks at what it has hit.
   */
  @Override
  void retire(List<String> files) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    Optional<String> version = files.size() == 1 ? store.version(files.get(0)) : Optional.empty();
    checkClaim();
    if (version.isPresent()) {
      store.deleteIf(files.get(0), version.get());
    } else if (files.size() > 1) {
      store.delete(files);
    }
    if (!isClaimed()) {
      FolderListing listing = new FolderListing(store);
      Manifest published = listing.published();
      if (published == null || !published.files().allMatch(listing::isInPlace)) {
        store.delete(List.of(FolderNames.SUCCESS));
      }
      throw new ClaimLostException(store);
    }
  }

  @Override
  void moveIn(List<StagedFile> files) throws IOException {
    checkClaim();
    store.complete(
        files.stream().collect(Collectors.toMap(file -> file.data().path(), StagedFile::source)));
  }

  @Override
  void succeed() throws IOException {
    publish(FolderNames.SUCCESS, new byte[0]);
  }

  /** The claim is checked after the listing, which so has no upload of a later run. */
  @Override
  void dropStagedExcept(Kept kept) throws IOException {
    Set<ObjectStore.OpenUpload> doomed =
        store.openUploads().stream()
            .filter(upload -> isOwn(upload.file()))
            .collect(Collectors.toCollection(HashSet::new));
    if (!doomed.isEmpty()) {
      kept.tasks().stream()
          .flatMap(List::stream)
          .filter(file -> !file.isInPlace())
          .map(this::uploadOf)
          .forEach(doomed::remove);
      checkClaim();
      store.abort(List.copyOf(doomed));
    }
  }

  @Override
  void delete() throws IOException {
    super.delete();
    if (holdsLock()) {
      store.delete(List.of(FolderNames.LOCK));
    }
  }

  private boolean holdsLock() throws IOException {
    try {
      return Json.read(store, FolderNames.LOCK).equals(folder());
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private static boolean isOwn(String file) {
    return OWN_FILE.matcher(file).matches()
        || Stream.of(TableType.values())
            .anyMatch(type ->
                FolderNames.nameOf(FolderNames.folderOf(file)).equals(type.folder())
                    && type.isOwnFile(FolderNames.nameOf(file)));
  }

  private ObjectStore.OpenUpload uploadOf(StagedFile file) {
    return new ObjectStore.OpenUpload(file.data().path(), store.uploadId(file.source()));
  }

  /**
   * Uploads that stay open, with a receipt that has their tickets. One goes on while the next is
   * made.
   */
  private final class Uploads implements Attempt {
    private final String planId;
    private final int task;
    private final List<ObjectStore.Upload> uploads = new ArrayList<>();
    private final List<String> tickets = new ArrayList<>();

    Uploads(String planId, int task) {
      this.planId = planId;
      this.task = task;
    }

    @Override
    public WritableByteChannel create(String target) throws IOException {
      uploads.add(store.upload(target));
      return uploads.get(uploads.size() - 1).channel();
    }

    @Override
    public void await() throws IOException {
      for (ObjectStore.Upload upload : uploads) {
        tickets.add(upload.ticket());
      }
    }

    @Override
    public void stage(List<DataFile> files) throws IOException {
      StagedFiles.writeReceipt(
          store,
          planId,
          task,
          IntStream.range(0, files.size())
              .mapToObj(i -> new StagedFile(files.get(i), tickets.get(i)))
              .toList());
    }

    @Override
    public void cancel() throws IOException {
      for (ObjectStore.Upload upload : uploads) {
        upload.abort();
      }
    }
  }
}
