package io.windrow.server.idempotency;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.http.JsonSyntax;
import io.windrow.server.http.RequestBodies;
import io.windrow.server.http.Routes;
import io.windrow.server.idempotency.StoredAnswers.Answer;
import io.windrow.server.idempotency.StoredAnswers.Request;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.util.ContentCachingResponseWrapper;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Carries out {@link Idempotent}. A failed call is not remembered, so its key can be used again. */
@Component
class IdempotencyFilter extends OncePerRequestFilter {
    private static final int LONGEST_KEY = 255;
    private static final int LONGEST_PATH = 1000;
    private static final List<String> REPLAYED_HEADERS =
            List.of(HttpHeaders.CONTENT_TYPE, HttpHeaders.LOCATION, HttpHeaders.ETAG);
    private static final JsonMapper CANONICAL = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    // Looked up lazily. Filters are created while Tomcat starts, which would hide a database failure behind a Tomcat
    // error.
    private final ObjectProvider<StoredAnswers> answers;
    private final ObjectProvider<PlatformTransactionManager> transactions;
    private final Routes routes;
    private final Limits limits;

    IdempotencyFilter(
            ObjectProvider<StoredAnswers> answers,
            ObjectProvider<PlatformTransactionManager> transactions,
            Routes routes,
            WindrowSettings settings) {
        this.answers = answers;
        this.transactions = transactions;
        this.routes = routes;
        this.limits = settings.limits();
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        if (request.getHeader(Idempotent.HEADER) == null
                || request.getRequestURI().length() > LONGEST_PATH) {
            return true;
        }
        HandlerMethod route = routes.of(request);
        return route == null || !route.hasMethodAnnotation(Idempotent.class);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        String key = key(request);
        byte[] body = RequestBodies.read(request.getInputStream(), request.getContentLengthLong(), limits);
        Request keyed = new Request(request.getRequestURI(), key, hash(body));
        Answer answer = answers.getObject()
                .find(keyed)
                .orElseGet(() -> answerFirst(keyed, () -> call(chain, new BufferedRequest(request, body), response)));
        response.setStatus(answer.status());
        answer.headers().forEach(response::setHeader);
        response.setContentLength(answer.body().length);
        response.getOutputStream().write(answer.body());
    }

    /** Requests with one key may all get this far. One of them writes, and the others are given its answer. */
    private Answer answerFirst(Request request, Supplier<Answer> route) {
        Answer own;
        try (KeyedCall call = KeyedCall.open(request, answers.getObject(), transactions.getObject())) {
            own = route.get();
            if (own.status() < 400 && call.commit(own)) {
                return own;
            }
        }
        // After a busy or failed server, looking for a stored answer would only wait for the database again.
        boolean isPassing = own.status() == ErrorCode.BUSY.status() || own.status() >= 500;
        return isPassing ? own : answers.getObject().find(request).orElse(own);
    }

    /** Holds the answer back, because the client must not see it before the transaction commits. */
    private static Answer call(FilterChain chain, HttpServletRequest request, HttpServletResponse response) {
        ContentCachingResponseWrapper held = new ContentCachingResponseWrapper(response);
        try {
            chain.doFilter(request, held);
        } catch (IOException | ServletException e) {
            throw WindrowException.from(e, "answering POST " + request.getRequestURI());
        }
        Map<String, String> headers = new HashMap<>();
        for (String name : REPLAYED_HEADERS) {
            String value = name.equals(HttpHeaders.CONTENT_TYPE) ? held.getContentType() : held.getHeader(name);
            if (value != null) {
                headers.put(name, value);
            }
        }
        return new Answer(held.getStatus(), headers, held.getContentAsByteArray());
    }

    private static String key(HttpServletRequest request) {
        String key = request.getHeader(Idempotent.HEADER);
        if (key.isBlank() || key.length() > LONGEST_KEY) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST,
                    "Idempotency-Key has %d characters. Use 1 to %d.".formatted(key.length(), LONGEST_KEY));
        }
        return key;
    }

    /** Hashes a body so that white space and the order of fields make no difference. */
    private byte[] hash(byte[] body) {
        byte[] canonical;
        try {
            JsonSyntax.check(CANONICAL, body, limits);
            canonical = CANONICAL.writeValueAsBytes(CANONICAL.readValue(body, Object.class));
        } catch (JacksonException | WindrowException refusedLater) {
            canonical = body;
        }
        try {
            return MessageDigest.getInstance("SHA-256").digest(canonical);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
