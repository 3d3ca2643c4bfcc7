package io.windrow.engine.demo;

import io.windrow.engine.media.FrameSize;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Draws what one camera sees by casting rays, with more of them along edges. It needs no graphics library. */
final class Picture {
    private static final int TILE = 16;
    private static final int FLAT_CONTRAST = 5;
    private static final int EDGE_CONTRAST = 22;
    private static final double[][] EDGE_SAMPLES = {{0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}};
    private static final int BACKGROUND = 0x2A2E35;
    private static final double GRID_METRES = 0.05;
    private static final double GRID_LINE_METRES = 0.0012;

    private final Camera camera;
    private final Shadows shadows;
    private final int width;
    private final int height;
    private final double focalLength;
    private final int tilesAcross;
    private final List<List<Target>> tiles = new ArrayList<>();

    /** A solid, with the camera's pose in the solid's axes. */
    private record Target(Solid solid, Pose eye) {}

    private Picture(List<Solid> solids, Shadows shadows, Camera camera, FrameSize size) {
        this.camera = camera;
        this.shadows = shadows;
        width = size.width();
        height = size.height();
        focalLength = width / (2 * Math.tan(Math.toRadians(camera.fieldOfView()) / 2));
        tilesAcross = (width + TILE - 1) / TILE;
        for (int tile = 0; tile < tilesAcross * ((height + TILE - 1) / TILE); tile++) {
            tiles.add(new ArrayList<>());
        }
        solids.forEach(this::addToTiles);
    }

    /** Tightly packed RGB rows. */
    static byte[] draw(List<Solid> solids, Shadows shadows, Camera camera, FrameSize size) {
        return new Picture(solids, shadows, camera, size).draw();
    }

    private byte[] draw() {
        int[] centres = pixelCentres();
        byte[] rgb = new byte[3 * centres.length];
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                int pixel = row * width + column;
                int colour = centres[pixel];
                boolean edge = (column > 0 && isEdge(colour, centres[pixel - 1]))
                        || (column < width - 1 && isEdge(colour, centres[pixel + 1]))
                        || (row > 0 && isEdge(colour, centres[pixel - width]))
                        || (row < height - 1 && isEdge(colour, centres[pixel + width]));
                colour = edge ? smoothed(column, row) : colour;
                rgb[3 * pixel] = (byte) (colour >> 16);
                rgb[3 * pixel + 1] = (byte) (colour >> 8);
                rgb[3 * pixel + 2] = (byte) colour;
            }
        }
        return rgb;
    }

    private void addToTiles(Solid solid) {
        List<Vector> corners =
                solid.corners().stream().map(camera.pose()::localPoint).toList();
        if (corners.stream().allMatch(corner -> corner.z() <= 0)) {
            return;
        }
        // What reaches behind the camera has no outline, and may be anywhere in the picture.
        boolean outlined = corners.stream().allMatch(corner -> corner.z() > 0);
        DoubleSummaryStatistics columns = corners.stream()
                .mapToDouble(corner -> width / 2.0 + focalLength * corner.x() / corner.z())
                .summaryStatistics();
        DoubleSummaryStatistics rows = corners.stream()
                .mapToDouble(corner -> height / 2.0 + focalLength * corner.y() / corner.z())
                .summaryStatistics();
        Target target = new Target(solid, camera.pose().within(solid.pose()));
        for (int tile = 0; tile < tiles.size(); tile++) {
            int left = tile % tilesAcross * TILE;
            int top = tile / tilesAcross * TILE;
            if (outlined ? overlaps(columns, left) && overlaps(rows, top) : mayShow(solid, left, top)) {
                tiles.get(tile).add(target);
            }
        }
    }

    private static boolean overlaps(DoubleSummaryStatistics range, int start) {
        return range.getMax() >= start && range.getMin() <= start + TILE;
    }

    /** Whether the ball around the solid comes near the tile's rays. */
    private boolean mayShow(Solid solid, int left, int top) {
        Vector ray = new Vector(left + (TILE - width) / 2.0, top + (TILE - height) / 2.0, focalLength).unit();
        Vector centre = camera.pose().localPoint(solid.pose().origin());
        double radius = solid.half().length();
        double along = Math.max(0, centre.dot(ray));
        return centre.minus(ray.times(along)).length() <= radius + (along + radius) * TILE / focalLength;
    }

    /** Traces a quarter of the pixels, and the others only where their traced neighbours differ. */
    private int[] pixelCentres() {
        int[] colours = new int[width * height];
        for (int row = 0; row < height; row += 2) {
            for (int column = 0; column < width; column += 2) {
                colours[row * width + column] = trace(column + 0.5, row + 0.5);
            }
            for (int column = 1; column < width; column += 2) {
                fillIn(colours, column, row, column + 1 < width ? 1 : 0);
            }
        }
        for (int row = 1; row < height; row += 2) {
            for (int column = 0; column < width; column++) {
                fillIn(colours, column, row, row + 1 < height ? width : 0);
            }
        }
        return colours;
    }

    /** {@code stride} leads to the neighbours on both sides, and is 0 at the picture's border. */
    private void fillIn(int[] colours, int column, int row, int stride) {
        int pixel = row * width + column;
        int before = colours[pixel - stride];
        int after = colours[pixel + stride];
        colours[pixel] = stride == 0 || contrast(before, after) > FLAT_CONTRAST
                ? trace(column + 0.5, row + 0.5)
                : (before & after) + (((before ^ after) & 0xFEFEFE) >> 1);
    }

    private static boolean isEdge(int left, int right) {
        return contrast(left, right) > EDGE_CONTRAST;
    }

    private static int contrast(int left, int right) {
        return Math.max(Math.abs((left >> 16) - (right >> 16)), Math.abs((left & 0xFF) - (right & 0xFF)));
    }

    private int smoothed(int column, int row) {
        int redAndBlue = 0;
        int green = 0;
        for (double[] offset : EDGE_SAMPLES) {
            int colour = trace(column + offset[0], row + offset[1]);
            redAndBlue += colour & 0xFF00FF;
            green += colour & 0x00FF00;
        }
        return ((redAndBlue / EDGE_SAMPLES.length) & 0xFF00FF) | ((green / EDGE_SAMPLES.length) & 0x00FF00);
    }

    private int trace(double column, double row) {
        double right = (column - width / 2.0) / focalLength;
        double down = (row - height / 2.0) / focalLength;
        List<Target> targets = tiles.get((int) row / TILE * tilesAcross + (int) column / TILE);
        Target nearest = null;
        double depth = Solid.MISS;
        for (int i = 0; i < targets.size(); i++) {
            Target target = targets.get(i);
            Vector start = target.eye().origin();
            Vector step = target.eye().toWorld(new Vector(right, down, 1));
            double entry = target.solid().entry(start.x(), start.y(), start.z(), step.x(), step.y(), step.z());
            if (entry < depth) {
                depth = entry;
                nearest = target;
            }
        }
        return nearest == null ? BACKGROUND : shade(nearest, right, down, depth);
    }

    private int shade(Target target, double right, double down, double depth) {
        Solid solid = target.solid();
        Paint paint = solid.paint();
        Vector local = target.eye().point(right * depth, down * depth, depth);
        Vector normal = solid.pose().toWorld(solid.normal(local.x(), local.y(), local.z()));
        Vector point = camera.pose().point(right * depth, down * depth, depth);
        double facing = normal.dot(Shadows.TO_LAMP);
        double lamp = 0;
        if (facing > 0) {
            Vector lifted = point.plus(normal.times(0.003));
            lamp = facing * shadows.light(lifted.x(), lifted.y(), lifted.z());
        }
        double shine = 0;
        if (paint.gloss() > 0 && lamp > 0) {
            Vector halfway = camera.pose().origin().minus(point).unit().plus(Shadows.TO_LAMP);
            double highlight = halfway.dot(normal) * halfway.dot(normal) / halfway.dot(halfway);
            for (int i = 0; i < 5; i++) {
                highlight *= highlight;
            }
            shine = paint.gloss() * lamp * highlight;
        }
        // The light pools over the work area and fades towards the room.
        double pool = 1 / (1 + 0.9 * ((point.x() - 0.2) * (point.x() - 0.2) + point.y() * point.y()));
        double grid = paint.ruled() ? 1 + 0.7 * Math.max(line(point.x(), depth), line(point.y(), depth)) : 1;
        double ambient = pool * grid * (0.30 + 0.10 * normal.z() + 0.09 * normal.x());
        double direct = pool * grid * 0.72 * lamp;
        return level(paint.red() * (0.94 * ambient + 1.04 * direct) + shine) << 16
                | level(paint.green() * (ambient + direct) + shine) << 8
                | level(paint.blue() * (1.12 * ambient + 0.92 * direct) + shine);
    }

    /** How much of a pixel a grid line covers. Far lines fade instead of flickering. */
    private double line(double metres, double depth) {
        double blur = GRID_LINE_METRES + 1.5 * depth / focalLength;
        double distance = Math.abs(metres - GRID_METRES * Math.rint(metres * (1 / GRID_METRES)));
        return distance < blur ? (1 - distance / blur) * 2 * GRID_LINE_METRES / blur : 0;
    }

    private static int level(double linear) {
        return Math.min(255, (int) (255 * Math.sqrt(linear) + 0.5));
    }
}
