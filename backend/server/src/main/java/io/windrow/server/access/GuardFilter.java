package io.windrow.server.access;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import io.windrow.server.http.ProblemResolver;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Stops other sites' pages from calling the server. The Origin check refuses a page from another site. Without sign-in,
 * the Host check also refuses another site's name that resolves to loopback. Failures of later filters become problem
 * documents here.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
class GuardFilter extends OncePerRequestFilter {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);
    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final Pattern PREFIX = Pattern.compile("(/[\\w.~%@:+=-]++){0,32}");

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
            checkPrefix(request);
            checkQuery(request);
            response.setHeader("X-Content-Type-Options", "nosniff");
            response.setHeader("X-Frame-Options", "DENY");
            chain.doFilter(request, response);
        } catch (IOException | ServletException | RuntimeException e) {
            problems.answer(request, response, e);
        }
    }

    /** A page can set X-Forwarded-Host on calls to its own origin, so the Host header must pass as well. */
    private static void checkHost(HttpServletRequest request) {
        String sent = Objects.toString(request.getHeader(HttpHeaders.HOST), "localhost");
        for (String host : List.of(PORT.matcher(sent).replaceFirst(""), request.getServerName())) {
            if (!LOOPBACK_HOST.matcher(host).matches()) {
                throw new WindrowException(
                        ErrorCode.FORBIDDEN,
                        "Host '%s' is not this server's name. Use localhost or 127.0.0.1, or turn sign-in on with windrow.auth.admin-token."
                                .formatted(host));
            }
        }
    }

    private static void checkOrigin(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null) {
            return;
        }
        String host = request.getScheme() + "://" + request.getServerName();
        int port = request.getServerPort();
        String own = port == (request.isSecure() ? 443 : 80) ? host : host + ":" + port;
        // Some proxies drop the port. Sec-Fetch-Site then decides, since only the browser can set that header.
        boolean vouchedFor = "same-origin".equals(request.getHeader("Sec-Fetch-Site"))
                && origin.replaceFirst(":\\d+$", "").equalsIgnoreCase(host);
        if (!origin.equalsIgnoreCase(own)
                && !origin.equalsIgnoreCase(request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST))
                && !vouchedFor) {
            throw new WindrowException(
                    ErrorCode.FORBIDDEN,
                    ("A page from Origin '%s' may not call this server. Use the UI at %s. Behind a proxy, set"
                                    + " server.forward-headers-strategy=native, and have it send X-Forwarded-Proto, and"
                                    + " X-Forwarded-Host with the port.")
                            .formatted(origin, own));
        }
    }

    /** The path prefix is copied into pages, cookies and redirects, so it must be a plain path. */
    private static void checkPrefix(HttpServletRequest request) {
        if (!PREFIX.matcher(request.getContextPath()).matches()) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST,
                    "The path prefix '%s' is not a plain path. Have X-Forwarded-Prefix be one such as /windrow."
                            .formatted(Wording.brief(request.getContextPath())));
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
