enum first { one };
enum second { two };
enum first convert(void);
enum second convert(void);
char wrapped[] = ("text");
void sized(int values[static]);
struct line { _Alignas(64) int word; } global;
void by_value(struct line copy) {}
struct line give(void);
void take(struct line);

void main(void) {
  register _Alignas(8) int fast;
  (struct line){1};
  give();
  take(global);
}
