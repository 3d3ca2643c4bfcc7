package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.access.AccessSettings;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps web pages from using the server: the Origin check stops a foreign page, and without sign-in the Host
 * check stops a foreign name that resolves to loopback. It also reports later filters' failures.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
class GuardFilter extends OncePerRequestFilter {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

    private final ProblemResolver problems;
    private final boolean loopbackOnly;

    GuardFilter(ProblemResolver problems, AccessSettings access) {
        this.loopbackOnly = !access.requiresSignIn();
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
        try {
            if (loopbackOnly) {
                checkHost(request);
            }
            checkOrigin(request);
            checkQuery(request);
            response.setHeader("X-Content-Type-Options", "nosniff");
            response.setHeader("X-Frame-Options", "DENY");
            chain.doFilter(request, response);
        } catch (IOException | ServletException | RuntimeException e) {
            problems.answer(request, response, e);
        }
    }

    private static void checkHost(HttpServletRequest request) {
        if (!LOOPBACK_HOST.matcher(request.getServerName()).matches()) {
            throw new WindrowException(
                    ErrorCode.FORBIDDEN,
                    "Host '%s' is not this server's name. Use localhost or 127.0.0.1."
                            .formatted(request.getServerName()));
        }
    }

    private static void checkOrigin(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String own = request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST);
        if (origin != null && !origin.equalsIgnoreCase(own)) {
            throw new WindrowException(
                    ErrorCode.FORBIDDEN,
                    "A page from Origin '%s' may not call this server. Use the UI at %s, or behind a proxy set server.forward-headers-strategy."
                            .formatted(origin, own));
        }
    }

    private static void checkQuery(HttpServletRequest request) {
        String query = request.getQueryString();
        if (query != null && query.contains("%00")) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST, "The query holds the character U+0000, which is not text. Remove it.");
        }
    }
}
