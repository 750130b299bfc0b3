package dev.rowmill.internal.connector;

import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;

/** Reaches Beam's file systems, which must be registered. */
public final class BeamConnector implements Storage.Connector {
  @Override
  public Storage at(Location location) {
    return new BeamStorage(location);
  }
}
