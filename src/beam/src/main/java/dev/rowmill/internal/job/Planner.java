package dev.rowmill.internal.job;

import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;

/**
 * Turns a job into work, for the command line and the API alike.
 *
 * @param sideInputCopies of a held table in one JVM, the engine's own counted
 * @param advice ends a refusal of the mapping strategy
 */
public record Planner(MappingPlanner mapping, int sideInputCopies, String advice) {
  /** Refuses all that can be known to be wrong, and touches nothing. */
  public Write plan(Job job) throws IOException {
    job.checkFormat();
    job.guardInputsFrom(job.sink().location());
    job.tables().stream()
        .filter(table -> new TableOrder(table).isArranged())
        .forEach(table -> table.refuseEndless(job.sink().isShared() ? "a folder" : "its order"));
    Mappings mappings = mappings(job);
    Arrangements tables = new Arrangements(job, job.sink().layout(job, mappings), mappings);
    return new Write(
        job,
        tables,
        mappings,
        JoinLayout.Limits.DEFAULT,
        job.sink().committer(job, tables.layout(), mappings));
  }

  public Mappings mappings(Job job) {
    try {
      return mapping.choose(job.tables(), sideInputCopies);
    } catch (BadRequestException e) {
      throw new BadRequestException(e.getMessage() + advice);
    }
  }
}
