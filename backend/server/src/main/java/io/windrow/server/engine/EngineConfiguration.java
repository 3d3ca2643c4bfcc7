package io.windrow.server.engine;

import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.settings.WindrowSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** The parts of the engine that features share. */
@Configuration(proxyBeanMethods = false)
class EngineConfiguration {
    @Bean
    @DependsOn("home")
    Warehouse warehouse(WindrowSettings settings) {
        return new Warehouse(settings.catalog());
    }

    @Bean
    FrameReader frameReader() {
        return new FrameReader(Runtime.getRuntime().availableProcessors());
    }
}
