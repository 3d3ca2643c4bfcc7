package io.windrow.server.operations;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.startup.SharedFolder;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Reports whether the warehouse can be reached, for the readiness probe. */
@Component("warehouseHealthIndicator")
class WarehouseHealth implements HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(WarehouseHealth.class);

    private final Warehouse warehouse;
    private final SharedFolder shared;
    // Anyone may probe, and each probe would cost a call to the store. Probes that come together share one.
    private final Cache<String, Health> recent =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).build();

    WarehouseHealth(Warehouse warehouse, SharedFolder shared) {
        this.warehouse = warehouse;
        this.shared = shared;
    }

    @Override
    public Health health() {
        return recent.get("", unused -> {
            try {
                warehouse.ping();
                // A JDBC or REST catalog answers even while the store of its files is down.
                shared.below("exports").isAbsent();
                return Health.up().build();
            } catch (IOException | RuntimeException e) {
                log.warn("The warehouse does not answer: {}", e.toString());
                return Health.down().build();
            }
        });
    }
}
