package io.windrow.engine.media.encode;

import io.windrow.engine.media.FrameSize;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a TIFF of floats with Java's own writer, since FFmpeg's has none. */
public final class FloatTiff {
    /** Java turns this into the quickest level of deflate. */
    private static final float QUICKEST = 0.1f;

    private FloatTiff() {}

    public static byte[] of(float[] values, FrameSize size) {
        ColorModel grey = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY), false, false, Transparency.OPAQUE, DataBuffer.TYPE_FLOAT);
        WritableRaster raster = grey.createCompatibleWritableRaster(size.width(), size.height());
        raster.setDataElements(0, 0, size.width(), size.height(), values);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionType("ZLib");
        settings.setCompressionQuality(QUICKEST);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(file)) {
            // Pillow, and so LeRobot, misreads compressed floats that are big-endian, which is Java's default.
            IIOMetadata order = writer.getDefaultStreamMetadata(settings);
            IIOMetadataNode root = new IIOMetadataNode(order.getNativeMetadataFormatName());
            IIOMetadataNode little = new IIOMetadataNode("ByteOrder");
            little.setAttribute("value", "LITTLE_ENDIAN");
            root.appendChild(little);
            order.mergeTree(order.getNativeMetadataFormatName(), root);
            writer.setOutput(output);
            writer.write(order, new IIOImage(new BufferedImage(grey, raster, false, null), null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return file.toByteArray();
    }
}
