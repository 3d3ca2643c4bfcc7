package io.windrow.engine.formats.source;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.client.HttpRequestRetryHandler;
import org.apache.http.client.ServiceUnavailableRetryStrategy;
import org.apache.http.client.utils.DateUtils;
import org.apache.http.protocol.HttpContext;

/** Tells HttpClient whether to send a request to the Hub again. It does the waiting too, so that a cancel can end it. */
record HubRetries(Duration firstBackOff, Progress progress)
        implements HttpRequestRetryHandler, ServiceUnavailableRetryStrategy {
    static final Set<Integer> PASSING_FAULTS = Set.of(408, 429, 500, 502, 503, 504);

    /** The attribute of a request's context that counts its failures of every sort. */
    static final String FAILURES = "windrow.failures";

    private static final int ATTEMPTS = 6;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final long CANCEL_CHECK_MILLIS = 100;
    private static final Pattern RATE_LIMIT_RESET = Pattern.compile("\\bt=(\\d{1,9})");

    @Override
    public boolean retryRequest(IOException failure, int attempt, HttpContext context) {
        return awaitRetry(Duration.ZERO, context);
    }

    @Override
    public boolean retryRequest(HttpResponse answer, int attempt, HttpContext context) {
        return PASSING_FAULTS.contains(answer.getStatusLine().getStatusCode())
                && awaitRetry(askedWait(answer), context);
    }

    @Override
    public long getRetryInterval() {
        return 0;
    }

    /** Counts a failure, and waits. False, at once, if the request should be given up. */
    boolean awaitRetry(Duration asked, HttpContext context) {
        int failures = (int) Objects.requireNonNullElse(context.getAttribute(FAILURES), 0) + 1;
        context.setAttribute(FAILURES, failures);
        if (failures >= ATTEMPTS || asked.compareTo(LONGEST_WAIT) > 0) {
            return false;
        }
        // The Hub rounds its wait down to whole seconds, even to 0, so a retry at that very time is refused too.
        long millis = Math.max(asked.plus(firstBackOff).toMillis(), firstBackOff.toMillis() << (failures - 1));
        try {
            for (long left = millis; left >= 0; left -= CANCEL_CHECK_MILLIS) {
                Thread.sleep(Math.min(left, CANCEL_CHECK_MILLIS));
                progress.checkCancelled();
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WindrowException(ErrorCode.CANCELLED, "The import was stopped while it waited for the Hub.", e);
        }
    }

    private static Duration askedWait(HttpResponse answer) {
        String after = HubClient.header(answer, "Retry-After");
        if (after.isEmpty()) {
            Matcher reset = RATE_LIMIT_RESET.matcher(HubClient.header(answer, "RateLimit"));
            after = answer.getStatusLine().getStatusCode() == HttpStatus.SC_TOO_MANY_REQUESTS && reset.find()
                    ? reset.group(1)
                    : "0";
        }
        return after.matches("\\d{1,9}")
                ? Duration.ofSeconds(Long.parseLong(after))
                : Optional.ofNullable(DateUtils.parseDate(after))
                        .map(date -> Duration.between(Instant.now(), date.toInstant()))
                        .orElse(Duration.ZERO);
    }
}
