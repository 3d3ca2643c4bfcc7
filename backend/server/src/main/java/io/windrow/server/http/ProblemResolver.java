package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.postgres.DiskReserve;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.ClientAbortException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

/** Answers every failure of a request with a problem document, whatever the client said it accepts. */
@Component
public class ProblemResolver implements HandlerExceptionResolver, Ordered {
    private static final Logger log = LoggerFactory.getLogger(ProblemResolver.class);

    private final JsonMapper json;
    private final DiskReserve disk;

    ProblemResolver(JsonMapper json, DiskReserve disk) {
        this.disk = disk;
        this.json = json;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        answer(request, response, failure);
        return new ModelAndView();
    }

    /** Sends the problem document for a failure. Filters call this, since Spring MVC never sees what they throw. */
    public void answer(HttpServletRequest request, HttpServletResponse response, Exception failure) {
        if (response.isCommitted() || clientHungUp(failure)) {
            abort(request, failure);
            return;
        }
        WindrowException explained = disk.explain(RequestFailures.explain(failure, request));
        if (explained.code().status() >= 500) {
            log.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        }
        response.reset();
        response.setStatus(explained.code().status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (failure instanceof ErrorResponse known) {
            known.getHeaders().forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        }
        if (explained.code() == ErrorCode.BUSY || explained.code() == ErrorCode.UNAVAILABLE) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        if (explained.code() == ErrorCode.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        byte[] body = json.writeValueAsBytes(Problem.of(explained));
        response.setContentLength(body.length);
        try {
            response.getOutputStream().write(body);
        } catch (IOException e) {
            log.debug("The client left before its error was sent", e);
        }
    }

    /** The status is already sent, so only a broken connection can tell the client that the body is short. */
    private static void abort(HttpServletRequest request, Exception failure) {
        if (!clientHungUp(failure)) {
            log.error("{} {} failed after its first byte", request.getMethod(), request.getRequestURI(), failure);
        }
        AbortValve.abort(request);
    }

    // Spring's own check looks at the message, and would mistake a store's "Connection reset" for the client leaving.
    private static boolean clientHungUp(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClientAbortException || cause instanceof AsyncRequestNotUsableException) {
                return true;
            }
        }
        return false;
    }
}
