package io.windrow.server.engine;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.batch.SamplePreview;
import io.windrow.engine.browse.RowPictures;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.export.Exporter;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.media.Dav1d;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.quality.QualityPass;
import io.windrow.engine.run.RunOrders;
import io.windrow.engine.search.Search;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.streams.Streams;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableRestore;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.ReadAhead;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.StartupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** Builds the engine and offers each of its services as a bean, so a feature is handed only what it uses. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ReadSettings.class)
class EngineConfiguration {
    private static final Logger log = LoggerFactory.getLogger(EngineConfiguration.class);

    /**
     * Opens after the migrations have run. Flyway would refuse a database in which a JDBC catalog had already made
     * tables.
     */
    @Bean
    @DependsOn("home")
    @DependsOnDatabaseInitialization
    Warehouse warehouse(WindrowSettings settings) {
        return new Warehouse(settings.catalog(), new ImportRoots(settings.importRoots()).orIn(settings.s3Roots()));
    }

    @Bean
    Snapshots snapshots(Warehouse warehouse) {
        return new Snapshots(warehouse);
    }

    @Bean
    TableTags tableTags(Warehouse warehouse) {
        return new TableTags(warehouse);
    }

    @Bean
    TableUpkeep tableUpkeep(Warehouse warehouse) {
        return new TableUpkeep(warehouse);
    }

    @Bean
    TableRestore tableRestore(Warehouse warehouse) {
        return new TableRestore(warehouse);
    }

    @Bean
    CacheFolder cacheFolder(Home home, ReadSettings reads) {
        return new CacheFolder(
                home.folder().resolve("cache").resolve("data"),
                reads.cacheSize().toBytes());
    }

    @Bean
    FrameCache frameCache(Home home, ReadSettings reads) {
        return new FrameCache(
                home.folder().resolve("cache").resolve("frames"),
                reads.frameCacheSize().toBytes());
    }

    @Bean
    FrameReader frameReader(CacheFolder indexes, FrameCache frames, ReadSettings reads, WindrowSettings settings) {
        int threads =
                reads.decoderThreadsFor(settings.catalog(), Runtime.getRuntime().availableProcessors());
        Dav1d dav1d = dav1d(reads.dav1d());
        log.info(
                "AV1 is decoded by {}",
                dav1d != null ? "dav1d " + dav1d.version() : "libaom; dav1d would be twice as fast");
        return new FrameReader(threads, indexes, frames, dav1d);
    }

    private static @Nullable Dav1d dav1d(String setting) {
        try {
            return switch (setting) {
                case "auto" -> Dav1d.find();
                case "off" -> null;
                default -> Dav1d.load(setting);
            };
        } catch (IllegalArgumentException e) {
            throw new StartupException(
                    "windrow.reads.dav1d is '%s', which cannot be used. %s".formatted(setting, e.getMessage()),
                    "Use auto, off, or the path of a libdav1d from 1.0 to 1.5.",
                    e);
        }
    }

    @Bean
    Engine engine(
            Warehouse warehouse,
            CacheFolder cache,
            FrameReader frames,
            ReadSettings reads,
            WindrowSettings settings,
            Engine.Manifests manifests,
            Tokenizers tokenizers,
            ObjectProvider<Kinds.Registration> moreKinds) {
        Limits limits = settings.limits();
        return new Engine(
                warehouse,
                cache,
                frames,
                new EngineSettings(
                        reads.inFlight().toBytes(),
                        reads.threads(),
                        limits.responseSize().toBytes(),
                        limits.offsets()),
                manifests,
                tokenizers,
                moreKinds.orderedStream().toList());
    }

    @Bean
    Kinds kinds(Engine engine) {
        return engine.kinds();
    }

    @Bean
    RunOrders runOrders(CacheFolder cache) {
        return new RunOrders(cache);
    }

    @Bean
    Tokenizers tokenizers(SpecFiles files) {
        return new Tokenizers(files);
    }

    @Bean
    ColumnCache columnCache(Engine engine) {
        return engine.columns();
    }

    @Bean
    BatchWriter batchWriter(Engine engine) {
        return engine.writer();
    }

    @Bean
    SamplePreview samplePreview(Engine engine) {
        return engine.preview();
    }

    @Bean(destroyMethod = "") // The engine closes it.
    ReadAhead readAhead(Engine engine) {
        return engine.readAhead();
    }

    @Bean
    Streams streams(Warehouse warehouse, CacheFolder cache, FrameReader frames) {
        return new Streams(warehouse, cache, frames);
    }

    @Bean
    Statistics statistics(Engine engine) {
        return engine.statistics();
    }

    @Bean
    QualityPass qualityPass(Engine engine) {
        return engine.quality();
    }

    @Bean
    Search search(Engine engine) {
        return engine.search();
    }

    @Bean
    RowPictures rowPictures(Engine engine) {
        return engine.pictures();
    }

    @Bean
    Exporter exporter(Engine engine, ColumnCache columns, Statistics statistics, FrameReader frames) {
        return new Exporter(engine::open, columns, statistics, frames);
    }
}
