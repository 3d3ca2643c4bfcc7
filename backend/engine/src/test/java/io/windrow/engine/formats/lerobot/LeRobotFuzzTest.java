package io.windrow.engine.formats.lerobot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.fuzz.Fuzzer;
import io.windrow.engine.media.FfmpegCommand;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** A damaged recording is refused and leaves no table, or else is imported and gives frames or an error. */
class LeRobotFuzzTest extends ImportFixture {
    private interface Damage {
        byte[] of(byte[] sound) throws IOException;
    }

    private void importWith(Path root, Path file, Damage damage) throws Exception {
        byte[] sound = Files.readAllBytes(file);
        Files.write(file, damage.of(sound));
        try {
            create(root);
        } catch (WindrowException e) {
            assertThat(StoredRows.table(warehouse, TABLE)).isNull();
            throw e;
        } finally {
            Files.write(file, sound);
        }
        try (OtherEngine other = new OtherEngine(folder.resolve("warehouse"))) {
            try {
                if (table().columnNames().contains(Draft.CAMERA)) {
                    var unused = shown(Draft.CAMERA);
                }
            } finally {
                other.drop(TABLE.toString());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2.1", "v3.0"})
    void metadataFiles(String version) throws IOException {
        Path root = draft(version, 3, 2).write();
        List<Path> files = FileTree.of(root.resolve("meta")).files().stream()
                .map(file -> root.resolve("meta").resolve(file.path()))
                .sorted()
                .toList();
        Fuzzer.run(60, fuzzer -> {
            Path file = fuzzer.oneOf(files);
            boolean byValue = !file.toString().endsWith(".parquet") && fuzzer.oneOf(List.of(true, true, false));
            importWith(root, file, sound -> byValue ? withAnotherValue(sound, fuzzer) : fuzzer.damage(sound));
        });
    }

    private static byte[] withAnotherValue(byte[] lines, Fuzzer fuzzer) {
        String[] records = new String(lines, UTF_8).split("\n");
        int line = fuzzer.oneOf(IntStream.range(0, records.length).boxed().toList());
        records[line] =
                fuzzer.damage(JsonMapper.shared().readTree(records[line])).toString();
        return String.join("\n", records).getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "libx264 -g 4",
                "libaom-av1 -cpu-used 8 -g 4",
                "libvpx-vp9 -g 4 -movflags faststart",
                "libx265 -x265-params log-level=none"
            })
    void videos(String encoder) throws IOException {
        Draft draft = draft("v2.1", 8);
        Path video =
                FfmpegCommand.encode(draft.video(Draft.CAMERA, 0), Draft.SIZE, 8, "-pix_fmt yuv420p -c:v " + encoder);
        Path root = draft.write();
        Fuzzer.run(25, fuzzer -> importWith(root, video, fuzzer::damage));
    }
}
