package io.windrow.engine.formats.recordings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.streams.messages.MessageSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the {@code .msg} files that come with an import: in its source, and in the folder of {@code options.definitions}. */
final class UserDefinitions {
    private static final int LONGEST_FILE = 1 << 20;

    private UserDefinitions() {}

    /** Each text by {@code package/Name}, and also by the name alone for a file whose folder does not tell its package. */
    static Map<String, String> of(Reading reading) throws IOException {
        Map<String, String> texts = new HashMap<>();
        var unused = add(reading.source(), texts);
        String folder = RecordingFormat.definitions(reading.options());
        if (folder != null) {
            try (Source more = reading.others().open(folder, reading.progress())) {
                if (add(more, texts) == 0) {
                    throw Source.invalid("'%s' has no .msg file. Name the folder of a ROS package, or of several."
                            .formatted(folder));
                }
            } catch (WindrowException e) {
                throw WindrowException.field(
                        e.code(), "/options/definitions", "options.definitions cannot be used. " + e.detail());
            }
        }
        return texts;
    }

    private static int add(Source source, Map<String, String> texts) throws IOException {
        List<SourceFile> files = source.files().stream()
                .filter(file -> file.extension().equals("msg") && file.bytes() <= LONGEST_FILE)
                .toList();
        for (SourceFile file : files) {
            String text;
            try (InputStream in =
                    BOMInputStream.builder().setPath(source.fetch(file.path())).get()) {
                text = new String(in.readAllBytes(), UTF_8);
            }
            String name = FilenameUtils.getBaseName(file.name());
            String folder = FilenameUtils.getFullPathNoEndSeparator(
                    MessageSchema.plain(StringUtils.stripEnd(source.name(), "/") + "/" + file.path()));
            texts.put(FilenameUtils.getName(folder) + "/" + name, text);
            texts.putIfAbsent(name, text);
        }
        return files.size();
    }
}
