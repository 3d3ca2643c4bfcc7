package io.windrow.server.startup;

import io.windrow.server.settings.WindrowSettings;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

@Configuration(proxyBeanMethods = false)
class StartupConfiguration {
    private static final Logger log = LoggerFactory.getLogger(StartupConfiguration.class);

    @Bean
    Home home(WindrowSettings settings) {
        Home home = Home.lock(settings.home());
        log.info("Starting Windrow in {}", settings.home());
        return home;
    }

    @EventListener
    @Order(Ordered.LOWEST_PRECEDENCE)
    void announce(ApplicationReadyEvent event) {
        try {
            if (Relaunch.isMakingArchive()) {
                Relaunch.noteReady();
                log.info("This build's first stop takes some seconds longer, and makes its later starts quicker");
            }
        } catch (IOException e) {
            log.debug("Cannot write to the start cache", e);
        }
        log.info(
                "Windrow is ready at {}",
                event.getApplicationContext().getBean(Address.class).url());
    }
}
