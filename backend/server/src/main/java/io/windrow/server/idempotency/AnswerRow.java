package io.windrow.server.idempotency;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** An idempotency key and its first answer. The answer is missing only inside the transaction that took the key. */
@Entity
@Table(name = "idempotency_key")
@IdClass(AnswerRow.Key.class)
class AnswerRow {

    record Key(String path, String key) {}

    @Id
    private String path;

    @Id
    private String key;

    @Column(updatable = false)
    private byte[] requestHash;

    private @Nullable Integer status;

    @Column(columnDefinition = "json")
    @ColumnTransformer(write = "?::json")
    private @Nullable String headers;

    private byte @Nullable [] body;

    @Column(updatable = false)
    private Instant createdAt;

    protected AnswerRow() {}

    boolean isFor(StoredAnswers.Request request) {
        return Arrays.equals(requestHash, request.hash());
    }

    StoredAnswers.Answer answer() {
        Map<String, String> parsed = JsonMapper.shared().readValue(headers, new TypeReference<>() {});
        return new StoredAnswers.Answer(Objects.requireNonNull(status), parsed, Objects.requireNonNull(body));
    }

    void setAnswer(StoredAnswers.Answer answer) {
        status = answer.status();
        headers = JsonMapper.shared().writeValueAsString(answer.headers());
        body = answer.body();
    }
}
