package io.windrow.server.imports;

import io.windrow.engine.formats.Formats;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.SharedFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Builds the engine's importer from the server's settings. */
@Configuration(proxyBeanMethods = false)
class ImportConfiguration {
    @Bean
    Sources sources(WindrowSettings settings, Home home, SharedFolder shared) throws IOException {
        List<Path> readable = new ArrayList<>(settings.importRoots());
        readable.add(Imports.stagingFolder(home));
        return new Sources(
                new ImportRoots(readable),
                settings.s3Roots(),
                home.folder().resolve("downloads"),
                shared.below(Uploads.FOLDER),
                HubSettings.fromEnvironment(System.getenv()));
    }

    @Bean
    Formats formats(FrameReader frames) {
        return Formats.builtIn(frames);
    }

    @Bean
    Importer importer(Warehouse warehouse, Sources sources, Formats formats) {
        return new Importer(warehouse, sources, formats);
    }
}
