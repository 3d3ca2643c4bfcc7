package io.windrow.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.http.Routes;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.util.UriUtils;

/**
 * Checks the caller's role against the route's {@link Needs}, before the body is read or a stored answer is replayed.
 */
record RouteGuard(Routes routes, Collection<String> actuatorPaths)
        implements AuthorizationManager<RequestAuthorizationContext> {
    @Override
    public AuthorizationDecision authorize(
            Supplier<? extends @Nullable Authentication> authentication, RequestAuthorizationContext context) {
        HttpServletRequest request = context.getRequest();
        Role needed = neededFor(request);
        if (needed == Role.ANYONE) {
            return new AuthorizationDecision(true);
        }
        String call = request.getMethod() + " " + request.getRequestURI();
        Caller caller = Caller.of(authentication.get())
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.UNAUTHENTICATED,
                        "%s needs sign-in. Send 'Authorization: Bearer TOKEN'; the Python client takes it from WINDROW_TOKEN."
                                .formatted(call)));
        if (!caller.role().covers(needed)) {
            throw new WindrowException(
                    ErrorCode.FORBIDDEN,
                    "'%s' has %s, and %s needs the role %s. Ask an admin for it."
                            .formatted(
                                    caller.name(),
                                    caller.role() == Role.ANYONE ? "no role" : "the role " + caller.role(),
                                    call,
                                    needed));
        }
        return new AuthorizationDecision(true);
    }

    private Role neededFor(HttpServletRequest request) {
        HandlerMethod route = routes.of(request);
        if (route == null || !route.getBeanType().getName().startsWith("io.windrow.")) {
            return neededOutsideRoutes(UriUtils.decode(
                    request.getRequestURI().substring(request.getContextPath().length()), UTF_8));
        }
        Needs needs = route.getMethodAnnotation(Needs.class);
        if (needs == null) {
            throw new IllegalStateException(route + " does not say which role it needs");
        }
        return needs.value();
    }

    private Role neededOutsideRoutes(String path) {
        for (String endpoint : actuatorPaths) {
            if ((path + "/").startsWith(endpoint + "/")) {
                // Other actuator endpoints that an operator may expose, such as a heap dump, contain secrets.
                return endpoint.endsWith("/health")
                        ? Role.ANYONE
                        : endpoint.endsWith("/prometheus") ? Role.VIEWER : Role.ADMIN;
            }
        }
        // What remains is the UI's files and the API's description.
        return path.matches("(?s)/(api|actuator)(/.*)?") ? Role.VIEWER : Role.ANYONE;
    }
}
