package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * For each number, another node folded over a stretch of consecutive rows: a parent's children, or
 * a row's siblings up to itself. Memory does not grow with the stretch. One that only extends the
 * last goes on from there, so a run of rows costs one term each.
 */
public final class Fold extends Node {
  /**
   * The rows from {@code firsts} up to {@code ends}.
   *
   * @param fewest rows in a stretch
   * @param most rows in a stretch
   */
  public record Stretches(Node firsts, Node ends, long fewest, long most) {}

  /** Keeps the state of a fold. */
  public interface Folder {
    /**
     * Takes in the terms from one index up to another, afresh or after those before, and sets a
     * cell to the result so far.
     */
    void fold(boolean afresh, int from, int to, int cell);
  }

  /** Makes a folder from the vector of the terms into that of the results. */
  public interface Kernel {
    Folder bind(Frame frame, ScalarVector terms, ScalarVector out);
  }

  private final Stretches stretches;
  private final Node live;
  private final Node term;
  private final Footprint ofTerm;
  private final boolean mayFail;
  private final Kernel kernel;

  /** Cells that are null in {@code live} are left as they are. */
  public Fold(
      Vector shape, Stretches stretches, Node live, Node term, boolean mayFail, Kernel kernel) {
    super(
        shape, Traits.NONE, List.of(stretches.firsts(), stretches.ends(), live), term.readsBatch());
    this.stretches = stretches;
    this.live = live;
    this.term = term;
    this.mayFail = mayFail;
    this.kernel = kernel;
    ofTerm = new Footprint(List.of(term));
  }

  @Override
  Vector compile(Frame frame) {
    Program program = new Program(frame.sources(), ofTerm.batchRows());
    ScalarVector out = frame.newVector(this);
    Folder folder = kernel.bind(frame, program.frame().scalars(term), out);
    frame.addStep(new Scan(frame, frame.vector(live).present(), program, folder));
    return out;
  }

  @Override
  void requestKeys(Frame frame) {
    if (frame.sources().joinsAnyOf(ofTerm)) {
      Program program = new Program(frame.sources(), ofTerm.batchRows());
      program.frame().requestKeys(term);
      frame.addStep(
          new Scan(
              frame, Vector.allPresent(frame.capacity()), program, (afresh, from, to, cell) -> {}));
    }
  }

  @Override
  void addTo(Footprint footprint) {
    super.addTo(footprint);
    footprint.add(ofTerm, 1, stretches.most());
    if (mayFail) {
      footprint.expectFailures();
    }
  }

  /** Lays the stretches end to end in the program's batches. */
  private final class Scan implements IntConsumer {
    private final long[] firsts;
    private final long[] ends;
    private final byte[] isLive;

    /** The batch as of which each cell's terms are made; 0 where that changes none. */
    private final long[] batches;

    private final Program program;
    private final Folder folder;
    private final long[] rows;

    /**
     * For each piece of a stretch in the batch at hand, where it ends; and its cell, negated if it
     * starts afresh.
     */
    private final int[] pieceEnds;

    private final int[] pieceCells;
    private int cell;

    /** Where the last stretch started, and how far it has got. */
    private long first = -1;

    private long next;
    private long batch;

    Scan(Frame frame, byte[] isLive, Program program, Folder folder) {
      this.isLive = isLive;
      this.program = program;
      this.folder = folder;
      firsts = frame.longs(stretches.firsts());
      ends = frame.longs(stretches.ends());
      batches = term.readsBatch() ? frame.batches().unscaled() : new long[frame.capacity()];
      rows = new long[program.frame().capacity()];
      pieceEnds = new int[frame.capacity()];
      pieceCells = new int[frame.capacity()];
    }

    @Override
    public void accept(int count) {
      for (cell = 0; cell < count; ) {
        int pieces = lay(count);
        for (int piece = 0, from = 0;
            term.readsBatch() && piece < pieces;
            from = pieceEnds[piece++]) {
          Arrays.fill(
              program.frame().batches().unscaled(),
              from,
              pieceEnds[piece],
              batches[pieceCells[piece] ^ (pieceCells[piece] >> 31)]);
        }
        program.run(rows, pieces == 0 ? 0 : pieceEnds[pieces - 1]);
        for (int piece = 0, from = 0; piece < pieces; from = pieceEnds[piece++]) {
          int tagged = pieceCells[piece];
          folder.fold(tagged < 0, from, pieceEnds[piece], tagged ^ (tagged >> 31));
        }
      }
    }

    /**
     * Fills the rows from the cell at hand on, and returns in how many pieces. It works on locals,
     * which the JIT keeps in registers.
     */
    private int lay(int count) {
      long ownFirst = first;
      long ownNext = next;
      long ownBatch = batch;
      int at = cell;
      int pieces = 0;
      for (int size = 0; at < count && size < rows.length; at++) {
        if (isLive[at] == 0) {
          continue;
        }
        // All ones to start afresh, since a branch on that could not be predicted.
        long other = (firsts[at] ^ ownFirst) | (batches[at] ^ ownBatch);
        long afresh = (other | -other | (ends[at] - ownNext)) >> 63;
        ownFirst = firsts[at];
        ownBatch = batches[at];
        long from = (ownFirst & afresh) | (ownNext & ~afresh);
        int taken = (int) Math.min(ends[at] - from, rows.length - size);
        rows[size] = from;
        for (int i = 1; i < taken; i++) {
          rows[size + i] = from + i;
        }
        size += taken;
        ownNext = from + taken;
        pieceEnds[pieces] = size;
        pieceCells[pieces++] = at ^ (int) afresh;
        if (ownNext < ends[at]) {
          break;
        }
      }
      first = ownFirst;
      next = ownNext;
      batch = ownBatch;
      cell = at;
      return pieces;
    }
  }
}
