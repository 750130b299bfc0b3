package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.spec.Values;

/**
 * A case for each kind of {@link Values}, so that the compiler finds whoever overlooks a new one.
 */
public interface ValuesVisitor<R> {
  R keyed(Values.Keyed keyed);

  R reference(Values.Reference reference);

  R file(Values.File file);

  R mappingFile(Values.MappingFile file);

  R lines(Values.Lines lines);

  R fresh(Values.Fresh fresh);

  R prose(Values.Prose prose);

  R person(Values.Person person);

  R template(Values.Template template);

  R after(Values.After after);

  R expression(Values.Expression expression);

  R position();

  R clock(Values.Clock clock);

  R cases(Values.Cases cases);

  R conditional(Values.Conditional conditional);

  R walk(Values.Walk walk);

  R collection(Values.Nested nested, ListVector.Form form);

  R struct(Values.Struct struct);

  default R visit(Values values) {
    if (values instanceof Values.Chosen) {
      return values instanceof Values.Keyed keyed
          ? keyed(keyed)
          : values instanceof Values.Reference reference
              ? reference(reference)
              : values instanceof Values.File file
                  ? file(file)
                  : mappingFile((Values.MappingFile) values);
    }
    if (values instanceof Values.Nested nested) {
      return collection(
          nested,
          values instanceof Values.ListOf
              ? ListVector.Form.LIST
              : values instanceof Values.MapOf
                  ? ListVector.Form.MAP
                  : ListVector.Form.LETTERED_MAP);
    }
    if (values instanceof Values.Template template) {
      return template(template);
    }
    if (values instanceof Values.Expression expression) {
      return expression(expression);
    }
    if (values instanceof Values.Cases cases) {
      return cases(cases);
    }
    if (values instanceof Values.Conditional conditional) {
      return conditional(conditional);
    }
    if (values instanceof Values.Prose prose) {
      return prose(prose);
    }
    if (values instanceof Values.Person person) {
      return person(person);
    }
    if (values instanceof Values.Clock clock) {
      return clock(clock);
    }
    if (values instanceof Values.Walk walk) {
      return walk(walk);
    }
    return values instanceof Values.After after
        ? after(after)
        : values instanceof Values.Fresh fresh
            ? fresh(fresh)
            : values instanceof Values.Lines lines
                ? lines(lines)
                : values instanceof Values.Position ? position() : struct((Values.Struct) values);
  }
}
