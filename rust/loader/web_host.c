// Loads a web library as Godot does, and sees that its entry point starts to ask for Godot's functions.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef void *(*Lookup)(const char *name);
typedef unsigned char (*Entry)(Lookup lookup, void *library, void *initialization);

static void *look_up(const char *name) {
    printf("The library runs, and asks for %s\n", name);
    exit(0);
}

// The arguments are the library's path and the entry point's name.
int main(int count, char **arguments) {
    void *library = count == 3 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    Entry entry = library ? (Entry)dlsym(library, arguments[2]) : NULL;
    if (!entry) {
        fprintf(stderr, "The library does not load: %s\n", dlerror());
        return 1;
    }
    void *initialization[8] = {0};
    entry(look_up, library, initialization);
    fprintf(stderr, "The entry point asked for nothing\n");
    return 1;
}
