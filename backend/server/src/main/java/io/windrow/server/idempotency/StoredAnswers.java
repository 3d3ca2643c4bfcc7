package io.windrow.server.idempotency;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.settings.WindrowSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The first answer to each idempotency key. */
@Component
public class StoredAnswers {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Answer(int status, Map<String, String> headers, byte[] body) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Request(String path, String key, byte[] hash) {}

    private final AnswerRepository repository;

    private final Duration lifetime;

    StoredAnswers(AnswerRepository repository, WindrowSettings settings) {
        this.repository = repository;

        this.lifetime = settings.idempotencyKeyLifetime();
    }

    /** Builds the repository, which the first write would otherwise wait for. */
    public void warmUp() {
        var unused = repository.findUnexpired("", "", 0);
    }

    /** The key's answer, if it has one. */
    Optional<Answer> find(Request request) {
        return repository
                .findUnexpired(request.path(), request.key(), lifetime.toSeconds())
                .map(row -> {
                    if (!row.isFor(request)) {
                        throw new WindrowException(
                                ErrorCode.CONFLICT,
                                "Idempotency-Key '%s' was already used for POST %s with another body. Send the same body, or use a new key."
                                        .formatted(request.key(), request.path()));
                    }
                    return row.answer();
                });
    }

    /**
     * Takes the key for the current transaction, unless it has an answer. While another transaction holds the key,
     * PostgreSQL makes this one wait for its outcome.
     */
    boolean claim(Request request) {
        return repository.claim(request.path(), request.key(), request.hash(), lifetime.toSeconds()) == 1;
    }

    /** Call in the transaction that claimed the key. */
    void store(Request request, Answer answer) {
        repository
                .findById(new AnswerRow.Key(request.path(), request.key()))
                .orElseThrow()
                .setAnswer(answer);
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    void deleteExpired() {
        repository.deleteExpired(lifetime.toSeconds());
    }
}
