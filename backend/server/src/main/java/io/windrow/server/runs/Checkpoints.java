package io.windrow.server.runs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.Position;
import io.windrow.server.access.Caller;
import io.windrow.server.http.Ids;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Writes;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.versions.Versions;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Saves and finds the checkpoints of runs. */
@Service
class Checkpoints {
    static final String WHERE_TO_LOOK = "It may have been deleted; list the run's checkpoints.";

    private static final int LARGEST_STATE_IN_A_LIST = 16 * 1024;

    private final CheckpointRepository repository;
    private final Runs runs;
    private final Versions versions;
    private final Writes writes;
    private final TransactionTemplate transactions;
    private final long maxStateBytes;

    Checkpoints(
            CheckpointRepository repository,
            Runs runs,
            Versions versions,
            WindrowSettings settings,
            Writes writes,
            TransactionTemplate transactions) {
        this.transactions = transactions;
        this.writes = writes;
        this.repository = repository;
        this.runs = runs;
        this.versions = versions;
        this.maxStateBytes = settings.limits().checkpointSize().toBytes();
    }

    Checkpoint save(String runId, long step, @Nullable String name, @Nullable String base64) {
        byte[] state = base64 == null ? null : decode(base64);
        RunRow run = runs.get(runId);
        runs.requireReached(run, "step", step);
        Position position = runs.steps(run).position(step);
        String fingerprint = fingerprint(run);
        CheckpointRow saved = writes.commit(() -> {
            CheckpointRow row = repository.saveAndFlush(
                    new CheckpointRow(runs.lock(runId), step, position, name, state == null ? 0 : state.length));
            if (state != null) {
                repository.saveState(row.id(), state);
            }
            return row;
        });
        return saved.view(fingerprint, state);
    }

    Page<Checkpoint> list(String runId, Paging paging) {
        RunRow run = runs.get(runId);
        String fingerprint = fingerprint(run);
        Page<CheckpointRow> page = paging.page(
                newest(run, paging.afterNumber(Long.MAX_VALUE), paging.fetchSize()), CheckpointRow::position);
        Map<UUID, byte @Nullable []> states = new HashMap<>();
        List<CheckpointRow> rows = page.items();
        if (!rows.isEmpty()) {
            repository
                    .findSmallStates(
                            run.id(),
                            rows.get(rows.size() - 1).position(),
                            rows.get(0).position(),
                            LARGEST_STATE_IN_A_LIST)
                    .forEach(state -> states.put(state.id(), state.bytes()));
        }
        return page.map(row -> row.view(fingerprint, states.get(row.id())));
    }

    Checkpoint latest(String runId) {
        RunRow run = runs.get(runId);
        return whole(
                run,
                newest(run, Long.MAX_VALUE, 1).stream()
                        .findFirst()
                        .orElseThrow(() -> new WindrowException(
                                ErrorCode.NOT_FOUND,
                                "There is no checkpoint of %s yet. Begin at step 0."
                                        .formatted(run.view().label()))));
    }

    /** Finds one of the run's own checkpoints, or the one that the run resumed from. */
    Checkpoint get(String runId, String id) {
        RunRow run = runs.get(runId);
        return whole(
                run,
                Ids.find(
                        "checkpoint",
                        id,
                        key -> key.equals(run.view().fromCheckpoint())
                                ? repository.findById(key)
                                : repository.findByIdAndRunId(key, run.id()),
                        WHERE_TO_LOOK));
    }

    /** The checkpoint that was saved before it becomes the latest, if this one was. */
    void delete(String runId, String id) {
        transactions.executeWithoutResult(status -> {
            Run run = runs.lock(runId).view();
            CheckpointRow row =
                    Ids.find("checkpoint", id, key -> repository.findForDeletion(key, run.id()), WHERE_TO_LOOK);
            Caller.requireOwnerOrCurator(run.author(), "delete a checkpoint of " + run.label());
            runs.resumedFrom(row.id()).ifPresent(resumed -> {
                throw new WindrowException(
                        ErrorCode.IN_USE,
                        "Cannot delete the checkpoint at step %d, since %s was resumed from it. Delete that run first."
                                .formatted(row.step(), resumed.label()));
            });
            repository.delete(row);
        });
    }

    private Checkpoint whole(RunRow run, CheckpointRow row) {
        return row.view(fingerprint(run), repository.findState(row.id()));
    }

    private List<CheckpointRow> newest(RunRow run, long before, int count) {
        return repository.findByRunIdAndPositionLessThanOrderByPositionDesc(run.id(), before, Limit.of(count));
    }

    private String fingerprint(RunRow run) {
        return versions.get(run.version()).fingerprint();
    }

    private byte[] decode(String base64) {
        byte[] state;
        try {
            // Some encoders break lines.
            state = Base64.getDecoder().decode(base64.replace("\n", "").replace("\r", ""));
        } catch (IllegalArgumentException e) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/state",
                    "state is not base64 (%s). Encode the bytes first.".formatted(e.getMessage()));
        }
        if (state.length > maxStateBytes) {
            throw WindrowException.field(
                    ErrorCode.TOO_LARGE,
                    "/state",
                    "state has %d bytes, and windrow.limits.checkpoint-size allows %d. Keep model weights elsewhere."
                            .formatted(state.length, maxStateBytes));
        }
        return state;
    }
}
