package io.windrow.engine.media.probe;

import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.media.container.VideoProbe;
import io.windrow.engine.media.decode.GopDecoding;
import io.windrow.engine.media.decode.VideoDecoder;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * The child process that opens each new video first, so that a crash in FFmpeg ends only this process. It talks on its
 * standard streams: it receives a video's length and whether to try decoding, asks for byte ranges, and answers with an
 * index or a refusal.
 */
final class ProbeMain implements MediaSource.Reader {
    static final int READY = 0xA0;
    static final int READ = 0xA1;
    static final int INDEX = 0xA2;
    static final int REFUSAL = 0xA3;
    static final int LONGEST_READ = 1 << 20;

    private final DataInputStream input = new DataInputStream(System.in);
    private final DataOutputStream output =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    private ProbeMain() {}

    public static void main(String[] arguments) throws IOException {
        System.setOut(System.err);
        // The process must end with its parent, even if it is stuck in native code and cannot see its input close.
        ProcessHandle.current().parent().ifPresent(ProbeMain::haltAfter);
        Ffmpeg.load();
        try (ProbeMain probe = new ProbeMain()) {
            probe.serve();
        } catch (EOFException e) {
            // The parent needs no more probes.
        }
    }

    private static void haltAfter(ProcessHandle parent) {
        var unused = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(0));
    }

    private void serve() throws IOException {
        output.write(READY);
        while (true) {
            output.flush();
            long length = input.readLong();
            boolean tryDecoding = input.readBoolean();
            try {
                VideoIndex index = VideoProbe.index(this, length);
                if (tryDecoding) {
                    decodeFirstFrame(index);
                }
                byte[] bytes = index.toBytes();
                output.write(INDEX);
                output.writeInt(bytes.length);
                output.write(bytes);
            } catch (BadMediaException e) {
                output.write(REFUSAL);
                output.writeUTF(String.valueOf(e.getMessage()));
            }
        }
    }

    private void decodeFirstFrame(VideoIndex index) throws IOException {
        int packet = index.packetOf(0);
        try (VideoDecoder decoder = VideoDecoder.open(index.format(), null)) {
            GopDecoding decoding = new GopDecoding(index, this, decoder, (number, picture) -> {});
            decoding.run(index.keyframeFor(packet), new int[] {packet});
        }
    }

    @Override
    public void readFully(long position, byte[] into, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += LONGEST_READ) {
            int count = Math.min(length - done, LONGEST_READ);
            output.write(READ);
            output.writeLong(position + done);
            output.writeInt(count);
            output.flush();
            input.readFully(into, offset + done, count);
        }
    }

    @Override
    public void close() throws IOException {
        output.close();
    }
}
