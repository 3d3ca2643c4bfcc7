package io.windrow.engine.version;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.mixture.MixtureKind;
import io.windrow.engine.sequences.SequencesKind;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.TemporalKind;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.value.Wording;
import io.windrow.engine.windows.WindowsKind;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The registered kinds, and all that can be done with a spec before it is pinned. Specs arrive here as JSON. */
public final class Kinds {
    /** A new kind adds one line here. The API lists the kinds in this order. */
    static final List<Registration> BUILT_IN = List.of(
            parts -> new WindowsKind(
                    parts.cache(),
                    parts.columns(),
                    parts.frames(),
                    parts.versions(),
                    parts.settings().maxOffsets()),
            parts -> new SequencesKind(parts.cache(), parts.columns(), parts.tokenizers()),
            parts -> new TemporalKind(parts.cache(), parts.columns()),
            parts -> new MixtureKind(parts.versions(), parts.columns()));

    private final Map<String, Kind<?>> byName = new LinkedHashMap<>();
    private final Snapshots snapshots;

    /** Makes a kind, and hands it the parts of the engine that it uses. */
    public interface Registration {
        Kind<?> create(Parts parts);
    }

    /** What a kind may be made with. */
    public record Parts(
            CacheFolder cache,
            ColumnCache columns,
            FrameReader frames,
            Tokenizers tokenizers,
            PinnedVersions versions,
            EngineSettings settings) {}

    Kinds(List<Registration> more, Parts parts, Snapshots snapshots) {
        this.snapshots = snapshots;
        Stream.concat(BUILT_IN.stream(), more.stream())
                .<Kind<?>>map(each -> each.create(parts))
                .forEach(kind -> {
                    if (byName.putIfAbsent(kind.name(), kind) != null) {
                        throw new IllegalArgumentException(
                                "Two kinds are named '%s'. Rename one.".formatted(kind.name()));
                    }
                });
    }

    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** The record of each kind's spec. */
    public List<Class<?>> specTypes() {
        return byName.values().stream().<Class<?>>map(Kind::specType).toList();
    }

    /** The snapshots that a spec names now. */
    public List<SnapshotRef> sources(String kind, JsonNode spec) {
        return ParsedSpec.of(named(kind), spec).resolve(snapshots).stream()
                .map(TableSnapshot::source)
                .toList();
    }

    /** Checks a spec against the snapshots that it names now. */
    public Draft draft(String kind, JsonNode spec) {
        ParsedSpec<?> parsed = ParsedSpec.of(named(kind), spec);
        return parsed.draft(parsed.newestRules(), parsed.resolve(snapshots));
    }

    /** Checks a spec against snapshots that are already settled. */
    public Draft draft(String kind, JsonNode spec, List<SnapshotRef> sources) {
        ParsedSpec<?> parsed = ParsedSpec.of(named(kind), spec);
        return parsed.draft(
                parsed.newestRules(), sources.stream().map(snapshots::open).toList());
    }

    /** Reads a stored version's spec under the rules that it was pinned with. */
    Draft draft(Manifest stored) {
        Kind<?> kind = byName.get(stored.kind());
        if (stored.format() > Manifest.FORMAT || kind == null || !kind.rules().containsKey(stored.rules())) {
            throw new WindrowException(
                    ErrorCode.CONFLICT, "This version was pinned by a newer release of Windrow. Upgrade this server.");
        }
        return ParsedSpec.of(kind, stored.spec())
                .draft(
                        stored.rules(),
                        stored.sources().stream().map(snapshots::open).toList());
    }

    /** A spec with some top-level fields replaced; a null removes one. */
    public JsonNode amend(String kind, ObjectNode spec, ObjectNode changes) {
        return named(kind).amend(spec, changes);
    }

    /** A spec as it was written, but needing no file that its version does not keep. */
    public JsonNode selfContained(JsonNode written, Manifest version) {
        return named(version.kind()).selfContained(written, version.spec());
    }

    /** What a version can do, without opening it. One of a kind that only a newer release knows can do nothing. */
    public Set<Capability> capabilities(Manifest version) {
        return capabilities(version.kind(), version.learnt());
    }

    /** With {@link Facts#NONE}, what every version of the kind can do. */
    public Set<Capability> capabilities(String name, Facts facts) {
        Set<Capability> all = EnumSet.noneOf(Capability.class);
        Kind<?> kind = byName.get(name);
        if (kind != null) {
            all.addAll(kind.capabilities(facts));
            kind.curator().ifPresent(unused -> all.add(Capability.CURATION));
            if (facts.weights() != null) {
                all.add(Capability.WEIGHTS);
            }
        }
        return all;
    }

    /** Present if the kind offers curation. */
    public Optional<CuratedSpec<?>> curated(String kind, JsonNode spec) {
        return ParsedSpec.of(named(kind), spec).curated();
    }

    private Kind<?> named(String name) {
        Kind<?> kind = byName.get(name);
        if (kind == null) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC,
                    "/kind",
                    "kind is '%s'. Use %s."
                            .formatted(Wording.brief(name), Wording.names(new TreeSet<>(byName.keySet()))));
        }
        return kind;
    }
}
