package io.windrow.server.runs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.value.Wording;
import io.windrow.server.access.Caller;
import io.windrow.server.http.Ids;
import io.windrow.server.http.RecentLookups;
import io.windrow.server.idempotency.Writes;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.VersionUser;
import io.windrow.server.versions.Versions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates, finds and deletes runs. A run never changes, and the server keeps no cursor into it. */
@Service
class Runs implements VersionUser {
    private final RunRepository repository;
    private final CheckpointRepository checkpoints;
    private final Versions versions;
    private final Limits limits;
    private final RunOrders orders;
    private final Writes writes;
    private final TransactionTemplate transactions;
    private final RecentLookups<RunRow> beingRead = RecentLookups.create();

    Runs(
            RunRepository repository,
            CheckpointRepository checkpoints,
            Versions versions,
            WindrowSettings settings,
            RunOrders orders,
            Writes writes,
            TransactionTemplate transactions) {
        this.writes = writes;
        this.transactions = transactions;
        this.orders = orders;
        this.repository = repository;
        this.checkpoints = checkpoints;
        this.versions = versions;
        this.limits = settings.limits();
    }

    Run create(NewRun request) {
        Version version = versions.get(request.version());
        version.requirePinned("start a run on");
        limits.checkIndices("batch_size", Objects.requireNonNullElse(request.batchSize(), 1));
        RunRow run = request.fromCheckpoint() == null
                ? new RunRow(version.id(), request, RunSettings.fresh(request, versions.manifest(request.version())))
                : resume(version, request, request.fromCheckpoint());
        orders.count(run);
        return writes.commit(() -> {
            versions.hold(request.version());
            return repository.save(run).view();
        });
    }

    RunSteps steps(RunRow run) {
        return orders.of(run);
    }

    private RunRow resume(Version version, NewRun request, String checkpointId) {
        CheckpointRow checkpoint =
                Ids.find("checkpoint", checkpointId, checkpoints::findById, Checkpoints.WHERE_TO_LOOK);
        RunRow earlier = get(checkpoint.runId().toString());
        Version saved = versions.get(earlier.version());
        if (!saved.fingerprint().equals(version.fingerprint())) {
            throw new WindrowException(
                    ErrorCode.CHECKPOINT_MISMATCH,
                    ("Checkpoint %s is from %s, but the new run would read %s. They differ in %s. Start the run on"
                                    + " version %s, or leave the checkpoint out to begin at step 0.")
                            .formatted(
                                    checkpoint.id(),
                                    saved.label(),
                                    version.label(),
                                    differences(saved, version),
                                    saved.id()));
        }
        return earlier.resume(version.id(), request, checkpoint);
    }

    private static String differences(Version saved, Version wanted) {
        Map<String, List<Object>> aspects = new LinkedHashMap<>();
        aspects.put("kind", List.of(saved.kind(), wanted.kind()));
        aspects.put("sources", List.of(sources(saved), sources(wanted)));
        aspects.put("num_samples", List.of(saved.numSamples(), wanted.numSamples()));
        Stream.concat(saved.spec().propertyNames().stream(), wanted.spec().propertyNames().stream())
                .forEach(field -> aspects.put("spec." + field, List.of(shown(saved, field), shown(wanted, field))));
        String found = aspects.entrySet().stream()
                .filter(aspect ->
                        !aspect.getValue().get(0).equals(aspect.getValue().get(1)))
                .map(aspect -> "%s (%s, then %s)"
                        .formatted(
                                aspect.getKey(),
                                Wording.brief(aspect.getValue().get(0)),
                                Wording.brief(aspect.getValue().get(1))))
                .collect(Collectors.joining("; "));
        return found.isEmpty()
                ? "the rows behind the same snapshot number: the table was rolled back or made anew, or its access rules changed"
                : found;
    }

    private static String shown(Version version, String field) {
        return version.spec().has(field) ? version.spec().get(field).toString() : "none";
    }

    private static String sources(Version version) {
        return version.sources().stream()
                .map(source ->
                        "snapshot %d of %s, schema %d".formatted(source.snapshot(), source.table(), source.schemaId()))
                .collect(Collectors.joining(" and "));
    }

    RunRow get(String id) {
        return find(id, repository::findById);
    }

    RunRow forReading(String id) {
        return beingRead.get(id, this::get);
    }

    /** Keeps the run from being deleted, and orders its checkpoints, until the caller's transaction ends. */
    RunRow lock(String id) {
        return find(id, repository::findLockedById);
    }

    List<RunRow> list(@Nullable String version, long before, int count) {
        return version == null
                ? repository.findByPositionLessThanOrderByPositionDesc(before, Limit.of(count))
                : repository.findByVersionIdAndPositionLessThanOrderByPositionDesc(
                        versions.get(version).id(), before, Limit.of(count));
    }

    void delete(String id) {
        transactions.executeWithoutResult(status -> {
            RunRow run = lock(id);
            Caller.requireOwnerOrCurator(
                    run.view().author(), "delete " + run.view().label());
            repository.delete(run);
        });
        beingRead.invalidateAll();
    }

    @Override
    public Optional<String> userOf(UUID version) {
        return repository
                .findByVersionIdAndPositionLessThanOrderByPositionDesc(version, Long.MAX_VALUE, Limit.of(1))
                .stream()
                .map(run -> run.view().label())
                .findFirst();
    }

    /** Refuses a step that is no place in the run. Its end is one, though it cannot be read. */
    void requireReached(RunRow run, String field, long step) {
        if (step < 0 || (step > 0 && !steps(run).has(step - 1))) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/" + field,
                    "%s is %d, outside %s. Give the next step to read, from 0 to %s."
                            .formatted(
                                    field,
                                    step,
                                    run.view().label(),
                                    Objects.toString(run.totalSteps(), "the run's end")));
        }
    }

    private static RunRow find(String id, Function<UUID, Optional<RunRow>> finder) {
        return Ids.find("run", id, finder, "GET /api/v1/runs lists them.");
    }
}
