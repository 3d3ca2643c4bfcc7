package io.windrow.engine.run;

import io.windrow.engine.version.Manifest;
import java.util.Optional;
import java.util.function.LongToIntFunction;

/** The version that a run reads. Its methods may be slow, so they are called only when they are needed. */
public interface RunVersion {
    String id();

    /** The version's name in an error message. */
    String label();

    Manifest manifest();

    /** Maps a sample index to its length. It is empty if the version's samples have none. */
    Optional<LongToIntFunction> lengths();
}
