package io.windrow.server.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.springframework.stereotype.Component;

/** Writes a version out as files. */
@Component
class ExportJob implements JobHandler<ExportJob.Input> {
    private final Exporter exporter;
    private final Versions versions;
    private final ExportFolders folders;

    record Input(String version, String label, ExportRequest request) {}

    record ExportResult(List<ExportedFile> files) {}

    record ExportedFile(String name, String url, long bytes) {}

    ExportJob(Exporter exporter, Versions versions, ExportFolders folders) {
        this.exporter = exporter;
        this.versions = versions;
        this.folders = folders;
    }

    @Override
    public String type() {
        return "export";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Export %s as %s".formatted(input.label(), input.request().format());
    }

    @Override
    public ExportResult run(Input input, JobContext job) throws IOException {
        return folders.create(
                job,
                empty -> exporter.export(input.request(), versions.manifest(input.version()), empty, job.progress()),
                files -> new ExportResult(files.stream()
                        .map(file -> new ExportedFile(
                                file.path(),
                                "/api/v1/exports/%s/files?path=%s"
                                        .formatted(job.id(), URLEncoder.encode(file.path(), UTF_8)),
                                file.bytes()))
                        .toList()));
    }
}
