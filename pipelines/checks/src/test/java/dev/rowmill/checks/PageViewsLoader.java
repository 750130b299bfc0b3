package dev.rowmill.checks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;

/**
 * Reads page_views in Pig. Its last two fields are a map and a bag of maps, joined by control
 * characters.
 */
public final class PageViewsLoader extends PigStorage {
  private static final int INFO = 7;
  private static final int LINKS = 8;

  public PageViewsLoader() {
    super("\\u0001");
  }

  @Override
  public Tuple getNext() throws IOException {
    Tuple row = super.getNext();
    if (row != null) {
      row.set(INFO, row.isNull(INFO) ? null : map(row.get(INFO).toString()));
      row.set(LINKS, row.isNull(LINKS) ? null : bag(row.get(LINKS).toString()));
    }
    return row;
  }

  /** Every field is read, so that their places stay the same. */
  @Override
  public List<OperatorSet> getFeatures() {
    return List.of();
  }

  private static DataBag bag(String text) throws IOException {
    DataBag bag = BagFactory.getInstance().newDefaultBag();
    for (String element : text.split("\u0002", -1)) {
      if (!element.startsWith("m")) {
        throw new IOException("no map: " + element);
      }
      bag.add(TupleFactory.getInstance().newTuple(map(element.substring(1))));
    }
    return bag;
  }

  private static Map<String, Object> map(String text) {
    return Stream.of(text.split("\u0003"))
        .map(entry -> entry.split("\u0004"))
        .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
  }
}
