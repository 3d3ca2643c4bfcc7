package io.windrow.engine.demo;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A body that rays can hit, centred on its pose. A cylinder's axis is z.
 *
 * @param half half its extent along each axis
 */
record Solid(Shape shape, Pose pose, Vector half, Paint paint) {
    static final double MISS = Double.POSITIVE_INFINITY;

    enum Shape {
        BOX,
        CYLINDER,
        SPHERE
    }

    static Solid box(Pose pose, double x, double y, double z, Paint paint) {
        return new Solid(Shape.BOX, pose, new Vector(x / 2, y / 2, z / 2), paint);
    }

    static Solid cylinder(Pose pose, double radius, double length, Paint paint) {
        return new Solid(Shape.CYLINDER, pose, new Vector(radius, radius, length / 2), paint);
    }

    static Solid sphere(Pose pose, double radius, Paint paint) {
        return new Solid(Shape.SPHERE, pose, new Vector(radius, radius, radius), paint);
    }

    Solid placed(Pose other) {
        return new Solid(shape, other, half, paint);
    }

    /** The corners of the box around it. */
    List<Vector> corners() {
        return IntStream.range(0, 8)
                .mapToObj(corner -> pose.point(
                        (corner & 1) == 0 ? half.x() : -half.x(),
                        (corner & 2) == 0 ? half.y() : -half.y(),
                        (corner & 4) == 0 ? half.z() : -half.z()))
                .toList();
    }

    /**
     * The distance along a ray, in multiples of its step, at which it enters this solid, or {@link #MISS}. The ray is
     * in the solid's axes.
     */
    double entry(double x, double y, double z, double stepX, double stepY, double stepZ) {
        double near;
        double far;
        if (shape != Shape.BOX) {
            double depth = shape == Shape.SPHERE ? 1 : 0;
            double a = stepX * stepX + stepY * stepY + depth * stepZ * stepZ;
            double b = x * stepX + y * stepY + depth * z * stepZ;
            double discriminant = b * b - a * (x * x + y * y + depth * z * z - half.x() * half.x());
            if (discriminant <= 0) {
                return MISS;
            }
            double root = Math.sqrt(discriminant);
            near = (-b - root) / a;
            far = (-b + root) / a;
        } else {
            double acrossX = 1 / stepX;
            double acrossY = 1 / stepY;
            double reachX = half.x() * Math.abs(acrossX);
            double reachY = half.y() * Math.abs(acrossY);
            near = larger(-x * acrossX - reachX, -y * acrossY - reachY);
            far = smaller(-x * acrossX + reachX, -y * acrossY + reachY);
        }
        double acrossZ = 1 / stepZ;
        double reachZ = half.z() * Math.abs(acrossZ);
        near = larger(near, -z * acrossZ - reachZ);
        far = smaller(far, -z * acrossZ + reachZ);
        return near > 0 && near < far ? near : MISS;
    }

    /** The outward direction at a point of its surface, both in the solid's axes. */
    Vector normal(double x, double y, double z) {
        double sideX = Math.abs(x) - half.x();
        double sideY = Math.abs(y) - half.y();
        double sideZ = Math.abs(z) - half.z();
        double normalX = 0;
        double normalY = 0;
        double normalZ = 0;
        if (shape != Shape.SPHERE && sideZ > -1e-7) {
            normalZ = Math.signum(z);
        } else if (shape != Shape.BOX) {
            normalX = x / half.x();
            normalY = y / half.x();
            normalZ = shape == Shape.SPHERE ? z / half.x() : 0;
        } else if (sideX > sideY) {
            normalX = Math.signum(x);
        } else {
            normalY = Math.signum(y);
        }
        return new Vector(normalX, normalY, normalZ);
    }

    // Math.max and Math.min take care over NaN and -0.0, which costs time in every ray.
    private static double larger(double left, double right) {
        return left > right ? left : right;
    }

    private static double smaller(double left, double right) {
        return left < right ? left : right;
    }
}
