package io.windrow.server.imports;

import io.windrow.engine.formats.ImportPreview;
import io.windrow.engine.formats.Importer;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.startup.Home;
import java.nio.file.Path;
import java.util.Objects;
import org.springframework.stereotype.Service;

/** Queues imports. */
@Service
public class Imports {
    private final Importer importer;
    private final ImportJob handler;
    private final Jobs jobs;
    private final Uploads uploads;

    Imports(Importer importer, ImportJob handler, Jobs jobs, Uploads uploads) {
        this.uploads = uploads;
        this.importer = importer;
        this.handler = handler;
        this.jobs = jobs;
    }

    /** Where the server puts files of its own to import. It is readable whatever the import roots are. */
    public static Path stagingFolder(Home home) {
        return home.folder().resolve("staging");
    }

    ImportPreview preview(NewImportPreview request) {
        uploads.keepAlive(request.source());
        return importer.preview(new NewImport(
                        request.source(),
                        Objects.requireNonNullElse(request.table(), "preview.preview"),
                        request.format(),
                        null,
                        request.options())
                .toRequest());
    }

    /** Queues an import, after the checks that need no reading of the source. */
    public Job submit(NewImport request) {
        importer.validate(request.toRequest());
        uploads.keepAlive(request.source());
        return jobs.submit(handler, request);
    }
}
