package io.windrow.engine.version;

import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A spec that has been read into its kind's record, with the faults found so far. */
record ParsedSpec<S extends Record>(Kind<S> kind, S spec, SpecNode at) {
    static <S extends Record> ParsedSpec<S> of(Kind<S> kind, JsonNode json) {
        SpecNode at = kind.root(json);
        return new ParsedSpec<>(kind, SpecRecords.read(at, kind.specType()), at);
    }

    List<TableSnapshot> resolve(Snapshots snapshots) {
        return kind.resolve(spec, at, snapshots);
    }

    int newestRules() {
        return Collections.max(kind.rules().keySet());
    }

    Draft draft(int rules, List<TableSnapshot> tables) {
        Definition definition = Objects.requireNonNull(kind.rules().get(rules)).define(spec, at, tables);
        at.check();
        return new Draft(kind, definition.sameAsRules().orElse(rules), definition, tables);
    }

    Optional<CuratedSpec<?>> curated() {
        return kind.curator().map(curator -> new CuratedSpec<>(curator, spec));
    }
}
