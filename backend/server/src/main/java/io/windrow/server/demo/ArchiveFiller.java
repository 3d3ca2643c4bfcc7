package io.windrow.server.demo;

import io.windrow.engine.demo.Rehearsal;
import io.windrow.server.startup.Relaunch;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * A build has one class-data archive, which its first server writes as it stops. If that server has no version, a
 * rehearsal loads the classes for importing and reading, which every later start would otherwise lack.
 */
@Component
class ArchiveFiller {
    private static final Logger log = LoggerFactory.getLogger(ArchiveFiller.class);

    private final Versions versions;

    ArchiveFiller(Versions versions) {
        this.versions = versions;
    }

    @EventListener(ContextClosedEvent.class)
    void beforeArchiving() {
        try {
            if (Relaunch.isMakingArchive() && versions.lastUsed().isEmpty()) {
                Rehearsal.run();
            }
        } catch (IOException | RuntimeException e) {
            log.debug("The archive will lack the classes for importing and reading", e);
        }
    }
}
