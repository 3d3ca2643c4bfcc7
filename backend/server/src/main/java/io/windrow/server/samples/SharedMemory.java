package io.windrow.server.samples;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.media.FrameLeases;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.UriUtils;

/** Offers the frame cache's folder to clients that ask for it, and grants leases to those that have shown that they can read it. */
@Component
class SharedMemory implements HandlerInterceptor, WebMvcConfigurer {
    /** From the client: its proof, or any other text to ask for the folder. */
    private static final String PROOF = "Windrow-Shared-Memory";

    private static final String FOLDER = "Windrow-Frame-Folder";

    private final FrameLeases leases;
    private final boolean isOn;

    SharedMemory(FrameCache cache, @Value("${windrow.reads.shared-memory:true}") boolean isOn, MeterRegistry registry) {
        this.leases = cache.leases();
        this.isOn = isOn;
        Gauge.builder("windrow.frame.leases", leases, FrameLeases::count)
                .description("Batches that trainers are copying from the frame cache's files")
                .register(registry);
    }

    /** A trainer opens its version or its run first, and so knows the folder before its first batch. */
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this)
                .addPathPatterns("/api/v1/versions/**", "/api/v1/datasets/*/versions/*", "/api/v1/runs/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        String proof = request.getHeader(PROOF);
        if (isOn && proof != null && !leases.accepts(proof)) {
            leases.folder()
                    .ifPresent(folder ->
                            response.setHeader(FOLDER, UriUtils.encodePath(folder.toString(), StandardCharsets.UTF_8)));
        }
        return true;
    }

    Optional<FrameLeases.Lease> leaseFor(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(PROOF)).flatMap(leases::grant);
    }
}
