package io.windrow.engine.mixture;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.order.Weights;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Other versions' samples end to end, which runs draw by weight. */
public final class MixtureKind implements Kind<MixtureSpec> {

    private static final int MAX_PARTS = 256;

    private final PinnedVersions versions;

    private final ColumnCache cache;

    public MixtureKind(PinnedVersions versions, ColumnCache cache) {
        this.cache = cache;
        this.versions = versions;
    }

    @Override
    public String name() {
        return "mixture";
    }

    @Override
    public Class<MixtureSpec> specType() {
        return MixtureSpec.class;
    }

    @Override
    public List<TableSnapshot> resolve(MixtureSpec spec, SpecNode at, Snapshots snapshots) {
        return tables(parts(spec, at.field("parts")));
    }

    @Override
    public Map<Integer, Rules<MixtureSpec>> rules() {
        return Map.of(1, this::define);
    }

    @Override
    public Set<Capability> capabilities(Facts facts) {
        Set<Capability> all = EnumSet.of(Capability.PARTS, Capability.GROUPS, Capability.ROWS);
        List<String> parts = SpecRecords.orEmpty(facts.uses());
        Stream.of(Capability.LENGTHS, Capability.LOOKUP)
                .filter(each -> !parts.isEmpty()
                        && parts.stream()
                                .allMatch(part -> versions.capabilities(part).contains(each)))
                .forEach(all::add);
        return all;
    }

    private Definition define(MixtureSpec spec, SpecNode at, List<TableSnapshot> tables) {
        List<Part> parts = parts(spec, at.field("parts"));
        if (!identities(tables).containsAll(identities(tables(parts)))) {
            at.field("parts")
                    .reject(
                            "read other snapshots than those that a derived version must read. Make a dataset instead.");
        }
        List<OutputField> fields = CommonSchema.of(parts, spec.columns(), spec.missing() != null, at);
        at.check();
        MixtureSamples samples = new MixtureSamples(parts, fields, cache);
        long epochSize = Objects.requireNonNullElse(spec.epochSize(), samples.count());
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                List<String> columns = fields.stream()
                        .filter(field -> !Set.of("key", "mask").contains(field.role()))
                        .map(OutputField::name)
                        .toList();
                return SpecRecords.write(new MixtureSpec(
                        parts.stream().map(Part::normalForm).toList(), columns, epochSize, spec.missing()));
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                boolean isWeighted = parts.get(0).weight() != null || epochSize != samples.count();
                return new Index(
                        samples,
                        Digest.of(parts.stream()
                                .map(part -> part.version().fingerprint())
                                .toArray()),
                        Facts.NONE.withParts(
                                parts.stream().map(Part::id).distinct().toList(),
                                isWeighted ? weights(parts, epochSize) : null));
            }
        };
    }

    /** Without weights, each part weighs as much as it has samples. */
    private static Weights weights(List<Part> parts, long epochSize) {
        return new Weights(
                epochSize,
                parts.stream().map(part -> part.version().samples().count()).toList(),
                parts.stream()
                        .map(part -> Objects.requireNonNullElse(
                                part.weight(), (double) part.version().samples().count()))
                        .toList());
    }

    private static List<TableSnapshot> tables(List<Part> parts) {
        Map<String, TableSnapshot> distinct = new LinkedHashMap<>();
        parts.forEach(part -> part.version()
                .tables()
                .forEach(table -> distinct.putIfAbsent(table.source().identity(), table)));
        return List.copyOf(distinct.values());
    }

    private static Set<String> identities(List<TableSnapshot> tables) {
        return tables.stream().map(table -> table.source().identity()).collect(Collectors.toSet());
    }

    private List<Part> parts(MixtureSpec spec, SpecNode list) {
        if (spec.parts().isEmpty() || spec.parts().size() > MAX_PARTS) {
            list.expected("a list of 1 to %d parts".formatted(MAX_PARTS));
            list.check();
        }
        boolean weighted = spec.parts().stream().anyMatch(part -> part.weight() != null);
        List<Part> parts = new ArrayList<>();
        list.forEach(spec.parts(), (written, item) -> {
            Part part = part(written, item, weighted);
            if (part != null && parts.stream().anyMatch(other -> other.name().equals(part.name()))) {
                item.field("name")
                        .reject("repeats '%s'. Give each part a name of its own."
                                .formatted(Wording.brief(part.name())));
            } else if (part != null) {
                parts.add(part);
            }
        });
        list.requireSound();
        return parts;
    }

    private @Nullable Part part(MixtureSpec.MixturePart written, SpecNode item, boolean weighted) {
        if (weighted && (written.weight() == null || written.weight() <= 0)) {
            item.field("weight").expected("a number above 0");
        }
        PinnedVersions.Pinned version = versions.open(written.version()).orElse(null);
        if (version == null
                || version.capabilities().contains(Capability.PARTS)
                || version.samples().count() == 0) {
            item.field("version").expected("the id of a pinned version that has samples and is no mixture");
            return null;
        }
        List<String> columns = version.samples().fields().stream()
                .filter(field -> !field.role().equals("mask"))
                .map(OutputField::name)
                .toList();
        SortedMap<String, String> rename = new TreeMap<>();
        SpecRecords.orEmpty(written.rename()).forEach((from, to) -> {
            if (!columns.contains(from)) {
                item.field("rename")
                        .field(from)
                        .reject("names no column of the version. Choose from %s.".formatted(Wording.names(columns)));
            }
            rename.put(from, Objects.requireNonNullElse(to, from));
        });
        Part part =
                new Part(written.version().toLowerCase(Locale.ROOT), written.name(), written.weight(), rename, version);
        Set<String> names = new HashSet<>(List.of(Group.PART, OutputField.SAMPLE_INDEX));
        part.fields().stream()
                .filter(field -> !names.add(field.name()))
                .forEach(field -> item.field("rename")
                        .reject("leaves two columns named '%s'. Choose another name.".formatted(field.name())));
        return part;
    }
}
