package dev.rowmill.internal.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A local file that is written under a hidden name beside it, and renamed when it is whole. */
public final class LocalDraft implements Draft {
  private static final int MAX_LINKS = 40;

  private final Path target;
  private final Path draft;
  private final DurableFile channel;

  private LocalDraft(Path target) throws IOException {
    this.target = target;
    Path folder = requireNonNull(target.getParent());
    DurableFile.createFolders(folder);
    boolean replaces = Files.exists(target);
    if (!Files.isWritable(folder) || (replaces && !Files.isWritable(target))) {
      throw new AccessDeniedException((Files.isWritable(folder) ? target : folder).toString());
    }
    draft = folder.resolve(Draft.hiddenName());
    draft.toFile().deleteOnExit();
    channel = new DurableFile(draft);
    if (replaces) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
  }

  /**
   * Follows links, so that they survive. Devices, pipes and open descriptors are written in place.
   */
  static Draft open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw Draft.isFolder(path.toString());
    }
    Path target = follow(path);
    return isWrittenInPlace(target)
        ? new InPlace(FileChannel.open(target, StandardOpenOption.WRITE, StandardOpenOption.APPEND))
        : new LocalDraft(target);
  }

  public static boolean isWrittenInPlace(Path path) throws IOException {
    Path target = follow(path);
    return Files.exists(target)
        && !Files.isDirectory(target)
        && (isDescriptor(target) || !Files.isRegularFile(target));
  }

  private static Path follow(Path path) throws IOException {
    Path target = path;
    for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Such as /dev/stdout leads to; the file behind one belongs to whoever opened it. */
  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = requireNonNull(path.getParent()).toRealPath();
    return folder.startsWith("/proc") || folder.startsWith("/dev/fd");
  }

  @Override
  public WritableByteChannel channel() {
    return channel;
  }

  @Override
  public void publish() throws IOException {
    channel.close();
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    DurableFile.forceFolder(requireNonNull(target.getParent()));
  }

  @Override
  public void close() throws IOException {
    channel.abandon();
    Files.deleteIfExists(draft);
  }
}
