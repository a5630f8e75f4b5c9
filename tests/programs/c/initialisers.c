// Designators, overriding, elided braces, strings, unions and address constants, in static and automatic storage.
#include <stddef.h>
#include <stdio.h>
struct Point { int x, y; };
struct Shape {
  char name[4];
  struct Point corners[2];
  union { long wide; struct { char low, high; }; };
  const char* note;
};
#define SHAPES {                                                        \
    {"abc", 1, 2, 3, 4, 5, "first"},                                    \
    [3] = {.corners[0].y = 7, 8, .high = 2, "after the union"},         \
    [1].corners = {{9, 9}, {9, 9}}, [1].corners[1] = {.y = 1},          \
    [2] = {{'x', 'y'}, .wide = -1, .low = 3}, [2].name[3] = 'z',        \
    [4] = "full"}
struct Shape global[] = SHAPES;
int* address = &global[3].corners[1].x - 1;
char* letter = 1 + "letter";
struct Point* literal = &(struct Point){.y = 12};
struct Loop { struct Loop* self; int (*print)(const char*, ...); } loop = {&loop, printf};
char padding[offsetof(struct Shape, corners[1].y)];

static void show(const struct Shape* shape, size_t count) {
  for (; count > 0; count--, shape++) {
    printf("%.4s %d %d %d %d %d %d %s\n", shape->name, shape->corners[0].x, shape->corners[0].y, shape->corners[1].x,
           shape->corners[1].y, shape->low, shape->high, shape->note ? shape->note : "-");
  }
}

int main(void) {
  struct Shape local[] = SHAPES;
  show(global, sizeof global / sizeof *global);
  show(local, sizeof local / sizeof *local);
  struct Point point = {1, 2};
  point = (struct Point){point.y, point.x};
  loop.self->print("%d %s %d %zu %d %d\n", *address, letter, literal->y, sizeof padding, point.x, point.y);
  return (int){3} + (int[]){4, 5}[1] + sizeof(char[]){"six"};
}
