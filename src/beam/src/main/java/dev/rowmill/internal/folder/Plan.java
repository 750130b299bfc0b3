package dev.rowmill.internal.folder;

import dev.rowmill.format.Format;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.plan.Cut;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.TextFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the names and bytes of a folder's files.
 *
 * @param generator the version of Rowmill, and after a plus sign that of its values
 * @param tableFolders whether each table has a folder of its own; if not, there is only one
 */
public record Plan(String generator, Division division, Format format, boolean tableFolders)
    implements Serializable {
  /** No hidden name, no path, and nothing that a common file system refuses. */
  private static final Pattern FOLDER_NAME =
      Pattern.compile("[^._/\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]{0,199}");

  public Plan {
    if (!tableFolders) {
      BadRequestException.checkRange(
          "the number of tables in one folder", division.shares().size(), 1, 1);
    }
    List<String> folders =
        tableFolders ? division.shares().stream().map(Division.Share::table).toList() : List.of();
    for (String name : folders) {
      if (!FOLDER_NAME.matcher(name).matches()) {
        throw new BadRequestException(
            "the table '"
                + name
                + "' cannot have a folder: its name starts with _ or ., holds one of /\\:, or is longer than 200 characters");
      }
    }
    if (folders.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < folders.size()) {
      throw new BadRequestException(
          "two tables have names that differ only in case, and not every file system tells such folders apart");
    }
  }

  /**
   * Plans, for each selection of one spec, the shards asked for or a number that suits the size, in
   * parts of about that size.
   */
  public static Plan of(
      List<Selection> selections,
      Format format,
      boolean tableFolders,
      @Nullable Long shards,
      long maxPartBytes) {
    if (format.isScript()) {
      throw new BadRequestException(
          "a script for psql is one stream; write it to standard output or to a file named .sql, without -m or --runner");
    }
    List<Division.Share> shares = new ArrayList<>();
    for (Selection selection : selections) {
      format.check(new TableGenerator(selection));
      Cut cut = cut(selection, format, shards, maxPartBytes);
      shares.add(new Division.Share(selection.tableName(), selection.rows(), cut, cut.parts()));
    }
    return new Plan(
        Version.current() + ValueChanges.CURRENT,
        new Division(selections.get(0).spec(), shares),
        format,
        tableFolders);
  }

  public static Cut cut(
      Selection selection, Format format, @Nullable Long shards, long maxPartBytes) {
    return Cut.of(
        selection.rows().count(), SizeEstimate.rowBytes(selection, format), shards, maxPartBytes);
  }

  /** With parts that are small enough for these joins. */
  public Plan fitTo(Mappings mappings) {
    return with(JoinLayout.fit(division, mappings.joined(), JoinLayout.Limits.DEFAULT));
  }

  /**
   * The stored plan, if it differs from this one only in being cut finer for a join; else this one.
   * More memory can then do away with a join, and the run still be resumed.
   */
  public Plan orFiner(Plan stored) {
    List<Division.Share> theirs = stored.division.shares();
    if (theirs.size() != division.shares().size()) {
      return this;
    }
    Plan recut =
        with(
            division.recut(
                i -> {
                  Cut own = division.shares().get(i).cut();
                  return new Cut(own.shards(), Math.max(own.parts(), theirs.get(i).cut().parts()));
                }));
    return recut.equals(stored) ? stored : this;
  }

  /** The files that the plan reads. */
  public List<TextFile> inputs() {
    return TableGenerator.filesOf(division.selections());
  }

  /** The paths of all parts from the output folder, in the order of their numbers. */
  List<String> partNames() {
    return IntStream.range(0, division.shares().size())
        .boxed()
        .flatMap(
            share ->
                IntStream.range(0, division.shares().get(share).cut().parts())
                    .mapToObj(index -> partName(share, index)))
        .toList();
  }

  public String partName(int share, int index) {
    return folderOf(share)
        + division.shares().get(share).cut().partName(index)
        + format.extension();
  }

  /** The folders of the tables. */
  List<String> folders() {
    return tableFolders
        ? division.shares().stream().map(Division.Share::table).toList()
        : List.of();
  }

  /** The content of the files that lie beside a table's parts, by path. */
  Map<String, byte[]> schemaFiles() {
    Map<String, byte[]> files = new TreeMap<>();
    for (int share = 0; share < folders().size(); share++) {
      String folder = folderOf(share);
      format
          .schemaFiles(new TableGenerator(division.selection(share)))
          .forEach((name, content) -> files.put(folder + name, content));
    }
    return files;
  }

  /** A digest: plans with one id give the same files. */
  String id() {
    return UUID.nameUUIDFromBytes(Json.write(this)).toString().replace("-", "");
  }

  /** The first thing that this plan has otherwise than the one asked for, in words. */
  String differenceFrom(Plan asked) {
    if (!generator.equals(asked.generator)) {
      return "was made by Rowmill " + generator + ", not " + asked.generator;
    }
    if (division.spec().seed() != asked.division.spec().seed()) {
      return "has seed " + division.spec().seed() + ", not " + asked.division.spec().seed();
    }
    Set<TextFile> now = new HashSet<>(asked.inputs());
    for (TextFile file : inputs()) {
      if (!now.contains(file)
          && now.stream().anyMatch(other -> other.location().equals(file.location()))) {
        return "read " + file.location() + ", which has changed since";
      }
    }
    if (!folders().equals(asked.folders())) {
      return "has other tables";
    }
    for (int share = 0; share < division.shares().size(); share++) {
      String difference = differenceFrom(asked, share);
      if (difference != null) {
        return difference + (tableFolders ? " in table " + folders().get(share) : "");
      }
    }
    return format.equals(asked.format)
        ? "has another spec"
        : "has another format, or other options of it";
  }

  private @Nullable String differenceFrom(Plan asked, int share) {
    Selection own = division.selection(share);
    Selection other = asked.division.selection(share);
    if (!own.table().columns().equals(other.table().columns())) {
      return own.table().input().equals(other.table().input())
          ? "has other columns"
          : "has other input files";
    }
    if (!own.rows().equals(other.rows()) || own.table().rows() != other.table().rows()) {
      return "has rows " + own.rows().from() + ":" + own.rows().to() + " of " + own.table().rows();
    }
    Cut cut = division.shares().get(share).cut();
    Cut otherCut = asked.division.shares().get(share).cut();
    return cut.equals(otherCut) || !format.equals(asked.format)
        ? null
        : "is cut into "
            + cut.shards()
            + " shards of "
            + cut.parts()
            + " parts in all, not "
            + otherCut.shards()
            + " of "
            + otherCut.parts();
  }

  private String folderOf(int share) {
    return tableFolders ? division.shares().get(share).table() + "/" : "";
  }

  private Plan with(Division other) {
    return new Plan(generator, other, format, tableFolders);
  }
}
