// Input and output.
#ifndef __SINTER_STDIO_H
#define __SINTER_STDIO_H

#include <stddef.h>

typedef struct _IO_FILE FILE;
typedef struct {
  long __state[2];
} fpos_t;

extern FILE* stdin;
extern FILE* stdout;
extern FILE* stderr;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE* fopen(const char*, const char*);
FILE* freopen(const char*, const char*, FILE*);
FILE* tmpfile(void);
int fclose(FILE*);
int fflush(FILE*);
void setbuf(FILE*, char*);
int setvbuf(FILE*, char*, int, size_t);
int remove(const char*);
int rename(const char*, const char*);

int printf(const char*, ...);
int fprintf(FILE*, const char*, ...);
int sprintf(char*, const char*, ...);
int snprintf(char*, size_t, const char*, ...);
int vprintf(const char*, __builtin_va_list);
int vfprintf(FILE*, const char*, __builtin_va_list);
int vsprintf(char*, const char*, __builtin_va_list);
int vsnprintf(char*, size_t, const char*, __builtin_va_list);

int scanf(const char*, ...);
int fscanf(FILE*, const char*, ...);
int sscanf(const char*, const char*, ...);
int vscanf(const char*, __builtin_va_list);
int vfscanf(FILE*, const char*, __builtin_va_list);
int vsscanf(const char*, const char*, __builtin_va_list);

int getchar(void);
int getc(FILE*);
int fgetc(FILE*);
int ungetc(int, FILE*);
char* fgets(char*, int, FILE*);
int putchar(int);
int putc(int, FILE*);
int fputc(int, FILE*);
int puts(const char*);
int fputs(const char*, FILE*);
size_t fread(void*, size_t, size_t, FILE*);
size_t fwrite(const void*, size_t, size_t, FILE*);

int fseek(FILE*, long, int);
long ftell(FILE*);
int fgetpos(FILE*, fpos_t*);
int fsetpos(FILE*, const fpos_t*);
void rewind(FILE*);

int feof(FILE*);
int ferror(FILE*);
void clearerr(FILE*);
void perror(const char*);

#endif
