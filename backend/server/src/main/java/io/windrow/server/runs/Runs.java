package io.windrow.server.runs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.run.Resuming;
import io.windrow.engine.run.RunOrders;
import io.windrow.engine.run.RunPlan;
import io.windrow.engine.run.RunVersion;
import io.windrow.server.access.Caller;
import io.windrow.server.http.Ids;
import io.windrow.server.http.RecentLookups;
import io.windrow.server.idempotency.Writes;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.VersionUser;
import io.windrow.server.versions.Versions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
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
                ? start(version, request)
                : resume(version, request, request.fromCheckpoint());
        return writes.commit(() -> {
            versions.hold(request.version());
            if (request.fromCheckpoint() != null) {
                var unused =
                        Ids.find("checkpoint", request.fromCheckpoint(), checkpoints::hold, Checkpoints.WHERE_TO_LOOK);
            }
            return repository.save(run).view();
        });
    }

    RunSteps steps(RunRow run) {
        Writes.requireNoTransaction("Finding a run's steps");
        return orders.steps(run.plan(), new VersionOfRun(versions, run.version()));
    }

    private RunRow start(Version version, NewRun request) {
        RunVersion read = new VersionOfRun(versions, version.id().toString());
        RunPlan plan = RunPlan.fresh(
                request.options(), version.numSamples(), read.manifest().weights());
        return new RunRow(version.id(), request, orders.counted(plan, read));
    }

    private RunRow resume(Version version, NewRun request, String checkpointId) {
        CheckpointRow checkpoint =
                Ids.find("checkpoint", checkpointId, checkpoints::findById, Checkpoints.WHERE_TO_LOOK);
        RunRow earlier = get(checkpoint.runId().toString());
        RunVersion read = new VersionOfRun(versions, version.id().toString());
        Resuming.requireSameSamples(checkpoint.id(), new VersionOfRun(versions, earlier.version()), read);
        RunPlan plan = earlier.plan().resume(request.options(), checkpoint.place());
        return earlier.resume(version.id(), request, orders.counted(plan, read), checkpoint);
    }

    RunRow get(String id) {
        return find(id, repository::findById);
    }

    /** One of the runs that were resumed from a checkpoint. */
    Optional<Run> resumedFrom(UUID checkpoint) {
        return repository.findFirstByFromCheckpoint(checkpoint).map(RunRow::view);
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

    /**
     * Refuses a step outside the run. The step after the last one is allowed, since a checkpoint can be saved there.
     */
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
        return Ids.find("run", id, finder, "It may have been deleted; look in the list of runs.");
    }
}
