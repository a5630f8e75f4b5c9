// A path tracer: spheres and triangles in a bounding-volume tree, with matte, metal and glass surfaces.
// It passes small structs by value everywhere, and uses only operations that IEEE defines exactly.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { width = 192, height = 108, samples = 24, maxBounces = 8, maxShapes = 512 };

typedef struct {
  double x, y, z;
} Vector;

static Vector add(Vector a, Vector b) {
  return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}
static Vector subtract(Vector a, Vector b) {
  return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}
static Vector multiply(Vector a, Vector b) {
  return (Vector){a.x * b.x, a.y * b.y, a.z * b.z};
}
static Vector scale(Vector a, double factor) {
  return (Vector){a.x * factor, a.y * factor, a.z * factor};
}
static double dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
static Vector unit(Vector a) {
  return scale(a, 1 / sqrt(dot(a, a)));
}
static double smaller(double a, double b) {
  return a < b ? a : b;
}
static double larger(double a, double b) {
  return a > b ? a : b;
}

static Vector cross(Vector a, Vector b) {
  return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double component(Vector a, int axis) {
  return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static uint64_t randomState = 0x9E3779B97F4A7C15;

// From 0 up to 1.
static double uniform(void) {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 7;
  randomState ^= randomState << 17;
  return (double)(randomState >> 11) * 0x1p-53;
}

static Vector randomVector(void) {
  Vector v;
  v.x = uniform();
  v.y = uniform();
  v.z = uniform();
  return v;
}

static Vector randomInBall(void) {
  for (;;) {
    Vector v = subtract(scale(randomVector(), 2), (Vector){1, 1, 1});
    if (dot(v, v) < 1) return v;
  }
}

typedef struct {
  Vector origin, direction;
} Ray;

typedef struct {
  enum { matte, checkered, metal, glass, lamp } kind;
  Vector colour;
  double parameter;  // A metal's roughness, or a glass's index of refraction.
} Material;

typedef struct {
  Vector low, high;
} Box;

typedef struct {
  enum { sphere, triangle } kind;
  union {
    struct {
      Vector centre;
      double radius;
    };
    struct {
      Vector corner, edges[2];
    };
  };
  Material material;
  Box bounds;
} Shape;

typedef struct Node {
  Box bounds;
  struct Node* children[2];
  const Shape* shape;  // Set in a leaf.
} Node;

typedef struct {
  double distance;
  Vector normal;
  const Material* material;
} Hit;

static Shape shapes[maxShapes];
static int shapeCount;

static Box enclose(Box a, Box b) {
  return (Box){{smaller(a.low.x, b.low.x), smaller(a.low.y, b.low.y), smaller(a.low.z, b.low.z)},
               {larger(a.high.x, b.high.x), larger(a.high.y, b.high.y), larger(a.high.z, b.high.z)}};
}

static Box around(Vector centre, double reach) {
  Vector corner = {reach, reach, reach};
  return (Box){subtract(centre, corner), add(centre, corner)};
}

static void addSphere(Vector centre, double radius, Material material) {
  shapes[shapeCount++] = (Shape){
      .kind = sphere, .centre = centre, .radius = radius, .material = material, .bounds = around(centre, radius)};
}

static void addTriangle(Vector a, Vector b, Vector c, Material material) {
  Box bounds = enclose(around(a, 1e-4), enclose(around(b, 1e-4), around(c, 1e-4)));
  shapes[shapeCount++] = (Shape){
      .kind = triangle, .corner = a, .edges = {subtract(b, a), subtract(c, a)}, .material = material, .bounds = bounds};
}

static void addPyramid(Vector base, double size, Material material) {
  static const Vector corners[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
  Vector top = add(base, (Vector){0, size * 1.5, 0});
  for (int side = 0; side < 4; side++) {
    addTriangle(add(base, scale(corners[side], size)), top, add(base, scale(corners[(side + 1) % 4], size)), material);
  }
}

static void buildScene(void) {
  addSphere((Vector){0, -1000, 0}, 1000, (Material){checkered, {0.8, 0.8, 0.7}, 0});
  addSphere((Vector){0, 1, 0}, 1, (Material){glass, {1, 1, 1}, 1.5});
  addSphere((Vector){4, 1, 0}, 1, (Material){metal, {0.7, 0.6, 0.5}, 0.02});
  addSphere((Vector){-4, 1, 0}, 1, (Material){lamp, {3, 2.5, 2}, 0});
  for (int row = -6; row < 6; row++) {
    for (int column = -6; column < 6; column++) {
      Vector place = add((Vector){row * 1.5, 0, column * 1.5}, multiply(randomVector(), (Vector){0.9, 0, 0.9}));
      Material material = {matte, randomVector(), 0};
      double choice = uniform();
      if (choice < 0.2) material = (Material){metal, material.colour, choice};
      if (choice > 0.9) material = (Material){glass, {1, 1, 1}, 1.4};
      if ((row + column) % 3 == 0) {
        addPyramid(place, 0.35, material);
      } else {
        addSphere(add(place, (Vector){0, 0.25, 0}), 0.25, material);
      }
    }
  }
}

static double middle(const Shape* shape, int axis) {
  return component(shape->bounds.low, axis) + component(shape->bounds.high, axis);
}

static void sortAlong(Shape* list, int count, int axis) {
  for (int next = 1; next < count; next++) {
    Shape moving = list[next];
    int at = next;
    for (; at > 0 && middle(&list[at - 1], axis) > middle(&moving, axis); at--) list[at] = list[at - 1];
    list[at] = moving;
  }
}

static Node* buildTree(Shape* list, int count, int depth) {
  Node* node = calloc(1, sizeof *node);
  if (!node) abort();
  if (count == 1) {
    node->shape = list;
    node->bounds = list->bounds;
    return node;
  }
  sortAlong(list, count, depth % 2 * 2);
  node->children[0] = buildTree(list, count / 2, depth + 1);
  node->children[1] = buildTree(list + count / 2, count - count / 2, depth + 1);
  node->bounds = enclose(node->children[0]->bounds, node->children[1]->bounds);
  return node;
}

static void freeTree(Node* node) {
  if (!node) return;
  freeTree(node->children[0]);
  freeTree(node->children[1]);
  free(node);
}

static const double nearest = 1e-3;

static bool meetsBox(const Box* box, Vector origin, Vector inverse, double limit) {
  Vector a = multiply(subtract(box->low, origin), inverse);
  Vector b = multiply(subtract(box->high, origin), inverse);
  double enter = larger(larger(smaller(a.x, b.x), smaller(a.y, b.y)), larger(smaller(a.z, b.z), nearest));
  double leave = smaller(smaller(larger(a.x, b.x), larger(a.y, b.y)), smaller(larger(a.z, b.z), limit));
  return enter <= leave;
}

static void meetSphere(const Shape* shape, Ray ray, Hit* hit) {
  Vector offset = subtract(ray.origin, shape->centre);
  double along = dot(offset, ray.direction);
  double discriminant = along * along - dot(offset, offset) + shape->radius * shape->radius;
  if (discriminant < 0) return;
  double root = sqrt(discriminant);
  double distance = -along - root > nearest ? -along - root : -along + root;
  if (distance <= nearest || distance >= hit->distance) return;
  *hit = (Hit){distance, scale(add(offset, scale(ray.direction, distance)), 1 / shape->radius), &shape->material};
}

static void meetTriangle(const Shape* shape, Ray ray, Hit* hit) {
  Vector across = cross(ray.direction, shape->edges[1]);
  double determinant = dot(shape->edges[0], across);
  if (fabs(determinant) < 1e-9) return;
  Vector offset = subtract(ray.origin, shape->corner);
  Vector up = cross(offset, shape->edges[0]);
  double u = dot(offset, across) / determinant;
  double v = dot(ray.direction, up) / determinant;
  double distance = dot(shape->edges[1], up) / determinant;
  if (u < 0 || v < 0 || u + v > 1 || distance <= nearest || distance >= hit->distance) return;
  *hit = (Hit){distance, unit(cross(shape->edges[0], shape->edges[1])), &shape->material};
}

static Hit firstHit(const Node* root, Ray ray) {
  Hit hit = {.distance = 1e30};
  Vector inverse = {1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
  const Node* pending[32] = {root};
  for (int count = 1; count > 0;) {
    const Node* node = pending[--count];
    if (!meetsBox(&node->bounds, ray.origin, inverse, hit.distance)) continue;
    if (!node->shape) {
      pending[count++] = node->children[0];
      pending[count++] = node->children[1];
    } else if (node->shape->kind == sphere) {
      meetSphere(node->shape, ray, &hit);
    } else {
      meetTriangle(node->shape, ray, &hit);
    }
  }
  return hit;
}

static Vector reflect(Vector direction, Vector normal) {
  return subtract(direction, scale(normal, 2 * dot(direction, normal)));
}

// `normal` faces the ray, and `ratio` is the index on this side over that on the other.
static Vector throughGlass(Vector direction, Vector normal, double ratio) {
  double cosine = smaller(-dot(direction, normal), 1);
  double sineSquared = ratio * ratio * (1 - cosine * cosine);
  double headOn = (1 - ratio) / (1 + ratio);
  double grazing = (1 - cosine) * (1 - cosine);
  double reflectance = headOn * headOn + (1 - headOn * headOn) * grazing * grazing * (1 - cosine);
  if (sineSquared > 1 || uniform() < reflectance) return reflect(direction, normal);
  return add(scale(direction, ratio), scale(normal, ratio * cosine - sqrt(1 - sineSquared)));
}

static Vector trace(const Node* root, Ray ray, int bounces) {
  if (bounces == 0) return (Vector){0};
  Hit hit = firstHit(root, ray);
  if (!hit.material) {
    double up = 0.5 * (ray.direction.y + 1);
    return add(scale((Vector){1, 1, 1}, 1 - up), scale((Vector){0.5, 0.7, 1}, up));
  }
  Vector point = add(ray.origin, scale(ray.direction, hit.distance));
  bool isEntering = dot(ray.direction, hit.normal) < 0;
  Vector normal = isEntering ? hit.normal : scale(hit.normal, -1);
  Vector colour = hit.material->colour;
  double parameter = hit.material->parameter;
  Vector onward = normal;
  switch (hit.material->kind) {
    case lamp: return colour;
    case checkered:
      if (((long)floor(point.x) + (long)floor(point.z)) & 1) colour = scale(colour, 0.3);
      // fall through
    case matte: onward = add(normal, randomInBall()); break;
    case metal: onward = add(reflect(ray.direction, normal), scale(randomInBall(), parameter)); break;
    case glass: onward = throughGlass(ray.direction, normal, isEntering ? 1 / parameter : parameter); break;
  }
  return multiply(colour, trace(root, (Ray){point, unit(onward)}, bounces - 1));
}

static unsigned char image[height][width][3];

static void render(const Node* root) {
  Vector eye = {11, 2.5, 5};
  Vector forward = unit(subtract((Vector){0, 0.5, 0}, eye));
  Vector right = unit(cross(forward, (Vector){0, 1, 0}));
  Vector down = cross(forward, right);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      Vector sum = {0};
      for (int sample = 0; sample < samples; sample++) {
        double u = (x + uniform() - width / 2) * 0.45 / height;
        double v = (y + uniform() - height / 2) * 0.45 / height;
        Vector direction = unit(add(forward, add(scale(right, u), scale(down, v))));
        sum = add(sum, trace(root, (Ray){eye, direction}, maxBounces));
      }
      for (int channel = 0; channel < 3; channel++) {
        image[y][x][channel] = (unsigned char)(255 * sqrt(smaller(component(sum, channel) / samples, 1)));
      }
    }
  }
}

static void printImage(void) {
  uint32_t hash = 2166136261U;
  const unsigned char* bytes = (const unsigned char*)image;
  for (size_t at = 0; at < sizeof image; at++) hash = (hash ^ bytes[at]) * 16777619U;
  for (int y = 0; y < height; y += 6) {
    for (int x = 0; x < width; x += 3) putchar("@%#*+=-:.,"[image[y][x][1] * 10 / 256]);
    putchar('\n');
  }
  printf("%d shapes, image hash %08x\n", shapeCount, (unsigned)hash);
}

int main(void) {
  buildScene();
  Node* root = buildTree(shapes, shapeCount, 0);
  render(root);
  printImage();
  freeTree(root);
  return 0;
}
