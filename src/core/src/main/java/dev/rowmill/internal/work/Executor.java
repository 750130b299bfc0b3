package dev.rowmill.internal.work;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Runs {@link Work}: on this JVM's threads, or as a Beam pipeline. */
public interface Executor {
  /** Work that is ready to run. */
  interface Execution<R> {
    /** Call it once the work is started. The results are in the order of their groups. */
    List<R> run() throws IOException;
  }

  /** Refuses work that this executor cannot do, before anything is touched. */
  <P extends Serializable, R extends Serializable> Execution<R> prepare(
      Work<P, R> work, Class<R> resultType) throws IOException;

  default <P extends Serializable, R extends Serializable> List<R> run(
      Work<P, R> work, Class<R> resultType) throws IOException {
    Execution<R> execution = prepare(work, resultType);
    work.start();
    return execution.run();
  }
}
