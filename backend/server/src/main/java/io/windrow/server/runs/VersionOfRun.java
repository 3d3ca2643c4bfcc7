package io.windrow.server.runs;

import io.windrow.engine.run.RunVersion;
import io.windrow.engine.version.Manifest;
import io.windrow.server.versions.Versions;
import java.util.Optional;
import java.util.function.LongToIntFunction;

/** Lets the engine look up what a run needs of a stored version. */
record VersionOfRun(Versions versions, String id) implements RunVersion {
    @Override
    public String label() {
        return versions.get(id).label();
    }

    @Override
    public Manifest manifest() {
        return versions.manifest(id);
    }

    @Override
    public Optional<LongToIntFunction> lengths() {
        return versions.open(id).lengths();
    }
}
