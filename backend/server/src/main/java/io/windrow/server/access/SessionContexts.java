package io.windrow.server.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.HttpRequestResponseHolder;
import org.springframework.security.web.context.SecurityContextRepository;

/** Tells Spring Security whom a session's cookie stands for. Only a sign-in begins a session. */
record SessionContexts(Sessions sessions) implements SecurityContextRepository {
    @Override
    @SuppressWarnings("deprecation") // It is still the method that the interface builds on.
    public SecurityContext loadContext(HttpRequestResponseHolder holder) {
        return sessions.callerOf(holder.getRequest())
                .map(caller -> new SecurityContextImpl(caller.authentication()))
                .orElseGet(SecurityContextImpl::new);
    }

    @Override
    public void saveContext(SecurityContext context, HttpServletRequest request, HttpServletResponse response) {}

    @Override
    public boolean containsContext(HttpServletRequest request) {
        return sessions.callerOf(request).isPresent();
    }
}
