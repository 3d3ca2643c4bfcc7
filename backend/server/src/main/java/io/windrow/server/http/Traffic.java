package io.windrow.server.http;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Tells work that can wait whether a request is being answered. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public class Traffic implements Filter {
    private final AtomicInteger requests = new AtomicInteger();

    public boolean isIdle() {
        return requests.get() == 0;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        requests.incrementAndGet();
        try {
            chain.doFilter(request, response);
        } finally {
            requests.decrementAndGet();
        }
    }
}
