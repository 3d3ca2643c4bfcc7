package io.windrow.server.engine;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import java.util.Objects;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** The parts of the engine that features share. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ReadSettings.class)
class EngineConfiguration {
    @Bean
    @DependsOn("home")
    Warehouse warehouse(WindrowSettings settings) {
        return new Warehouse(settings.catalog());
    }

    @Bean
    TableTags tableTags(Warehouse warehouse) {
        return new TableTags(warehouse);
    }

    @Bean
    CacheFolder cacheFolder(Home home, ReadSettings reads) {
        return new CacheFolder(
                home.folder().resolve("cache").resolve("data"),
                reads.cacheSize().toBytes());
    }

    @Bean
    FrameReader frameReader(CacheFolder cache, ReadSettings reads) {
        return new FrameReader(
                Objects.requireNonNullElse(
                        reads.decoderThreads(), Runtime.getRuntime().availableProcessors()),
                cache);
    }

    @Bean
    Engine engine(
            Warehouse warehouse, CacheFolder cache, FrameReader frames, ReadSettings reads, WindrowSettings settings) {
        Limits limits = settings.limits();
        return new Engine(
                warehouse,
                cache,
                frames,
                new EngineSettings(
                        reads.inFlight().toBytes(),
                        reads.threads(),
                        limits.responseSize().toBytes(),
                        limits.offsets()));
    }
}
