package io.windrow.server.http;

import io.windrow.engine.error.WindrowException;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/** Lets a filter see which controller method will answer. */
@Component
public class Routes {
    // Looked up lazily. Filters are created while Tomcat starts, which would hide a database failure behind a Tomcat
    // error.
    private final ObjectProvider<HandlerMapping> controllers;

    Routes(@Qualifier("requestMappingHandlerMapping") ObjectProvider<HandlerMapping> controllers) {
        this.controllers = controllers;
    }

    public @Nullable HandlerMethod of(HttpServletRequest request) {
        try {
            ServletRequestPathUtils.parseAndCache(request);
            HandlerExecutionChain match = controllers.getObject().getHandler(request);
            return match != null && match.getHandler() instanceof HandlerMethod method ? method : null;
        } catch (ServletException noSuchRoute) {
            // The dispatcher finds the same fault and reports it.
            return null;
        } catch (Exception e) {
            throw WindrowException.from(e, "finding the route of " + request.getRequestURI());
        }
    }
}
