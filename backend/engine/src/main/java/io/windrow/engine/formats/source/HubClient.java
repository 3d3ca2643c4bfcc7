package io.windrow.engine.formats.source;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.job.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.http.Header;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.client.utils.HttpClientUtils;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** GET requests to the Hub. Apache HttpClient follows redirects, goes through proxies and retries. */
final class HubClient implements Closeable {
    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_CONNECTIONS = 32;

    private static final long CANCEL_CHECK_MILLIS = 200;

    private final ScheduledExecutorService canceller =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads("hub-cancel"));
    private final HubSettings settings;
    private final Progress progress;
    private final URI endpoint;
    private final @Nullable String token;
    private final HubRetries retries;
    private final CloseableHttpClient http;

    /**
     * Reads a successful answer. If it throws an {@code IOException}, the request is sent again. It should not close the
     * body, because closing reads all that is left.
     */
    interface Reply<T> {
        T read(HttpResponse answer) throws IOException;
    }

    HubClient(HubSettings settings, Progress progress) {
        this.settings = settings;
        this.progress = progress;
        if (!settings.endpoint().matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw Source.invalid("The server's HF_ENDPOINT is not a plain http or https address. Correct it.");
        }
        this.token = settings.currentToken();
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw Source.invalid("The server's HF_TOKEN or token file has characters that no token has. Correct it.");
        }
        this.endpoint = URI.create(settings.endpoint());
        this.retries = new HubRetries(settings.firstBackOff(), progress);
        int timeout = (int) settings.timeout().toMillis();
        this.http = settings.proxies()
                .applyTo(HttpClients.custom().useSystemProperties())
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setConnectTimeout(timeout)
                        .setSocketTimeout(timeout)
                        .setMaxRedirects(MAX_REDIRECTS)
                        .setCircularRedirectsAllowed(true)
                        // A signed address must be sent exactly as it was given.
                        .setNormalizeUri(false)
                        .build())
                .setRetryHandler(retries)
                .setServiceUnavailableRetryStrategy(retries)
                .addInterceptorLast(this::prepareHop)
                .setUserAgent("windrow")
                .setMaxConnPerRoute(MAX_CONNECTIONS)
                .setMaxConnTotal(MAX_CONNECTIONS)
                .disableContentCompression()
                .disableCookieManagement()
                .build();
    }

    URI uri(String path) {
        return URI.create(settings.endpoint() + path);
    }

    boolean isBelowEndpoint(URI uri) {
        return isEndpoint(uri.getScheme(), uri.getAuthority())
                && uri.getRawPath().startsWith(endpoint.getRawPath() + "/");
    }

    Progress progress() {
        return progress;
    }

    /**
     * Sends a request until it is answered, or until too many attempts in a row have brought no new bytes.
     *
     * @param what names the thing asked for, in errors
     * @param offset the bytes already received, which are not asked for again
     */
    <T> T get(URI uri, String what, LongSupplier offset, Reply<T> reply) {
        return request(uri, what, offset, reply, false).orElseThrow();
    }

    /** As {@link #get}, but empty where the Hub has no such thing. */
    <T> Optional<T> find(URI uri, String what, Reply<T> reply) {
        return request(uri, what, () -> 0, reply, true);
    }

    private <T> Optional<T> request(URI uri, String what, LongSupplier offset, Reply<T> reply, boolean mayBeAbsent) {
        HttpClientContext context = HttpClientContext.create();
        long furthest = 0;
        // HttpClient retries until an answer starts. This loop resumes an answer that breaks off later.
        while (true) {
            progress.checkCancelled();
            HttpGet request = requestFrom(uri, offset.getAsLong());
            Future<?> watch = canceller.scheduleWithFixedDelay(
                    () -> abortIfCancelled(request), CANCEL_CHECK_MILLIS, CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            try (CloseableHttpResponse answer = http.execute(request, context)) {
                int status = answer.getStatusLine().getStatusCode();
                if (status == HttpStatus.SC_NOT_FOUND && mayBeAbsent) {
                    return Optional.empty();
                }
                if (status != HttpStatus.SC_OK && status != HttpStatus.SC_PARTIAL_CONTENT) {
                    throw refusal(what, status, header(answer, "X-Error-Code"));
                }
                try {
                    return Optional.of(reply.read(answer));
                } catch (IOException e) {
                    if (offset.getAsLong() > furthest) {
                        furthest = offset.getAsLong();
                        context.removeAttribute(HubRetries.FAILURES);
                    }
                    if (!retries.awaitRetry(Duration.ZERO, context)) {
                        throw e;
                    }
                }
            } catch (IOException e) {
                progress.checkCancelled();
                // A redirect's address may be signed, so its query is kept out of the message.
                throw unavailable(
                        what,
                        String.valueOf(e.getMessage() == null ? ExceptionUtils.getRootCause(e) : e)
                                .replaceAll("\\?\\S*", ""));
            } finally {
                watch.cancel(false);
            }
        }
    }

    /** A thread that waits for a silent server cannot notice a cancel itself. Closing its connection wakes it. */
    private void abortIfCancelled(HttpGet request) {
        try {
            progress.checkCancelled();
        } catch (WindrowException stopped) {
            request.abort();
        }
    }

    private static HttpGet requestFrom(URI uri, long offset) {
        HttpGet request = new HttpGet(uri);
        request.setHeader("Accept", "*/*");
        request.setHeader("Accept-Encoding", "identity");
        if (offset > 0) {
            request.setHeader("Range", "bytes=" + offset + "-");
        }
        return request;
    }

    /** Runs for the first request and for each redirect. HttpClient does not carry a header that is set here to the next one. */
    private void prepareHop(HttpRequest request, HttpContext context) throws IOException {
        HttpHost target = HttpClientContext.adapt(context).getTargetHost();
        if (!target.getSchemeName().equals("https") && !target.getSchemeName().equals(endpoint.getScheme())) {
            throw new IOException("it pointed to an address that is not https");
        }
        if (token != null && isEndpoint(target.getSchemeName(), target.toHostString())) {
            request.setHeader("Authorization", "Bearer " + token);
        }
    }

    /** Empty if the answer has no such header. */
    static String header(HttpResponse answer, String name) {
        Header header = answer.getFirstHeader(name);
        return header == null ? "" : header.getValue();
    }

    @Override
    public void close() {
        canceller.shutdownNow();
        HttpClientUtils.closeQuietly(http);
    }

    static URI resolve(URI base, String reference) throws IOException {
        try {
            return base.resolve(reference);
        } catch (IllegalArgumentException e) {
            throw new IOException("it pointed to a malformed address", e);
        }
    }

    private boolean isEndpoint(String scheme, String authority) {
        return endpoint.getScheme().equals(scheme) && endpoint.getAuthority().equalsIgnoreCase(authority);
    }

    private WindrowException unavailable(String what, String fault) {
        return new WindrowException(
                ErrorCode.UNAVAILABLE,
                "Could not get %s from %s: %s. Check the connection, HF_ENDPOINT and HTTPS_PROXY, or try again later."
                        .formatted(what, settings.endpoint(), fault));
    }

    private WindrowException refusal(String what, int status, String code) {
        if (HubRetries.PASSING_FAULTS.contains(status)) {
            return unavailable(what, "it answered with status " + status);
        }
        if (status == HttpStatus.SC_PROXY_AUTHENTICATION_REQUIRED) {
            return Source.invalid("The server's proxy refused its sign-in. Check the user and password in HTTP_PROXY.");
        }
        String access = token == null
                ? "set HF_TOKEN on the server, or run 'hf auth login' as its user"
                : "check that the server's HF_TOKEN or token file may read it";
        String fix = switch (code) {
            case "RevisionNotFound" -> "Name a branch, tag or commit that the dataset has.";
            case "GatedRepo" -> "The dataset is gated: accept its terms on the Hub, and " + access + ".";
            default -> "Check the name. If the dataset is private, " + access + ".";
        };
        return Source.invalid("The Hub refused %s with status %d. %s".formatted(what, status, fix));
    }
}
