package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The machine's {@code ffmpeg}: it has encoders that the bundled build lacks, and is the reference for pixels. */
public final class FfmpegCommand {
    private static final boolean IS_INSTALLED = Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "ffmpeg")));

    private FfmpegCommand() {}

    /** Encodes {@link NumberedFrames} 0 to {@code count - 1}, at 10 frames a second. */
    public static Path encode(Path file, FrameSize size, int count, String options) throws IOException {
        return encode(file, size, count, number -> NumberedFrames.draw(number, size), options);
    }

    public static Path encode(Path file, FrameSize size, int count, IntFunction<byte[]> pictures, String options)
            throws IOException {
        Path raw = Files.createTempFile(file.getParent(), "frames", ".rgb");
        try (var output = Files.newOutputStream(raw)) {
            for (int number = 0; number < count; number++) {
                output.write(pictures.apply(number));
            }
        }
        run("-f rawvideo -pix_fmt rgb24 -r 10 -s %dx%d".formatted(size.width(), size.height()), raw, options, file);
        Files.delete(raw);
        return file;
    }

    /** Joins videos without encoding them again, as LeRobot does. */
    public static void join(List<Path> parts, Path joined) throws IOException {
        Path list = Files.write(
                joined.resolveSibling("parts.txt"),
                parts.stream().map("file '%s'"::formatted).toList());
        run("-f concat -safe 0", list, "-c copy", joined);
    }

    /** Replaces a video by one that is coded sideways, and flagged to be turned back by so many degrees anticlockwise. */
    public static void codeSideways(Path file, int degrees) throws IOException {
        Path sideways = file.resolveSibling("sideways.mp4");
        flag(file, -degrees, false);
        run("", file, "-bf 0", sideways);
        flag(sideways, degrees, false);
        Files.move(sideways, file, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Sets the matrix in an MP4 or MOV file's track header. The command has no flag for this before FFmpeg 6. */
    static void flag(Path file, int degreesAnticlockwise, boolean mirrored) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int matrix = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("tkhd") + 44;
        int cos = (int) Math.round(Math.cos(Math.toRadians(degreesAnticlockwise))) << 16;
        int sin = (int) Math.round(Math.sin(Math.toRadians(degreesAnticlockwise))) << 16;
        int sign = mirrored ? -1 : 1;
        ByteBuffer.wrap(bytes).position(matrix).asIntBuffer().put(new int[] {sign * cos, -sin, 0, sign * sin, cos});
        Files.write(file, bytes);
    }

    public static List<byte[]> decode(Path file, FrameSize size, String options) throws IOException {
        Path raw = file.resolveSibling("decoded.rgb");
        run("", file, options + " -vsync passthrough -sws_flags bilinear -f rawvideo -pix_fmt rgb24", raw);
        byte[] all = Files.readAllBytes(raw);
        int each = (int) size.rgbBytes();
        return IntStream.range(0, all.length / each)
                .mapToObj(n -> Arrays.copyOfRange(all, n * each, (n + 1) * each))
                .toList();
    }

    static void run(String inputOptions, Path input, String outputOptions, Path output) throws IOException {
        List<String> command = new ArrayList<>(List.of("ffmpeg", "-v", "error", "-nostdin", "-y"));
        command.addAll(words(inputOptions));
        command.addAll(List.of("-i", input.toString()));
        command.addAll(words(outputOptions));
        command.add(output.toString());
        Needs.require(IS_INSTALLED, "ffmpeg", "Install it with your package manager.");
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String messages = process.inputReader().lines().toList().toString();
        assertThat(process.onExit().join().exitValue()).as(messages).isZero();
    }

    private static List<String> words(String text) {
        return Arrays.stream(text.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}
