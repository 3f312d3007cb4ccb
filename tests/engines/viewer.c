/* A small OpenGL program that knows nothing of limn. It obeys the commands on its standard input,
 * which glsl.mjs writes from an export's JSON, and saves the pixels. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GLuint program, framebuffer, textures[64];

static const char *word(void) {
    static char text[4096];
    return scanf("%4095s", text) == 1 ? text : NULL;
}

static float number(void) {
    return strtof(word(), NULL);
}

static float *numbers(int *count) {
    static float values[1 << 16];
    *count = (int)number();
    for (int i = 0; i < *count; i++)
        values[i] = number();
    return values;
}

/* program VERTEX FRAGMENT */
static void make_program(void) {
    static char text[1 << 20];
    const char *path = NULL;
    glDeleteProgram(program);
    program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        path = word();
        FILE *file = fopen(path, "rb");
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &(const char *){text}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    printf("%s %s\n", linked ? "LINKED" : "SHADER ERROR:", path);
}

/* uniform NAME TYPE COUNT VALUE... */
static void set_uniform(void) {
    const GLint at = glGetUniformLocation(program, word());
    const char type = *word();
    int count;
    const float *v = numbers(&count);
    if (type == 'm')
        glUniformMatrix4fv(at, 1, GL_FALSE, v);
    else if (type == 'f' || type == 'v')
        (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                                glUniform4fv}[count - 1](at, 1, v);
    else
        glUniform1i(at, (int)*v);
}

/* Sends each level of a DDS file, as the export's note describes. Bytes come with no mipmaps. */
static void send_levels(const char *path, int format, int width, int height) {
    static unsigned char texels[1 << 25];
    FILE *file = fopen(path, "rb");
    const int is_half = format == GL_RGBA16F;
    fseek(file, 128, SEEK_SET);
    for (int level = 0; fread(texels, (size_t)width * height * (is_half ? 8 : 4), 1, file);
         level++) {
        glTexImage2D(GL_TEXTURE_2D, level, format, width, height, 0, GL_RGBA,
                     is_half ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, texels);
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
    fclose(file);
    if (!is_half)
        glGenerateMipmap(GL_TEXTURE_2D);
}

/* texture UNIT FORMAT WIDTH HEIGHT WRAP_S WRAP_T MAG_FILTER FILE, where the file - is blank */
static void make_texture(void) {
    const int unit = (int)number(), format = (int)number();
    const int width = (int)number(), height = (int)number();
    glActiveTexture(GL_TEXTURE0 + unit);
    glDeleteTextures(1, &textures[unit]);
    glGenTextures(1, &textures[unit]);
    glBindTexture(GL_TEXTURE_2D, textures[unit]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (int)number());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (int)number());
    const int filter = (int)number();
    const char *path = word();
    const int is_blank = strcmp(path, "-") == 0;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    is_blank ? filter : GL_LINEAR_MIPMAP_LINEAR);
    if (is_blank)
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0,
                     format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    else
        send_levels(path, format, width, height);
}

/* target COLOR_UNIT DEPTH_UNIT WIDTH HEIGHT GREY, which it clears to */
static void set_target(void) {
    for (int i = 0; i < 2; i++)
        glFramebufferTexture(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             textures[(int)number()], 0);
    const int width = (int)number(), height = (int)number();
    const float grey = number();
    glViewport(0, 0, width, height);
    glClearColor(grey, grey, grey, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* draw SOURCE_BLEND DESTINATION_BLEND 3 NORMAL COUNT, then x y z and two uvs for each corner */
static void draw(void) {
    const GLenum source = (GLenum)number(), destination = (GLenum)number();
    int count;
    glVertexAttrib3fv(2, numbers(&count));
    const float *corners = numbers(&count);
    glBlendFunc(source, destination);
    glDepthMask(destination == GL_ZERO);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(float), corners, GL_STREAM_DRAW);
    static const struct {
        GLuint location, size, offset;
    } attributes[] = {{0, 3, 0}, {1, 2, 12}, {5, 2, 20}};
    for (size_t i = 0; i < 3; i++) {
        glVertexAttribPointer(attributes[i].location, (GLint)attributes[i].size, GL_FLOAT, GL_FALSE,
                              28, (void *)(size_t)attributes[i].offset);
        glEnableVertexAttribArray(attributes[i].location);
    }
    glVertexAttrib4f(4, 1, 0, 0, 1);
    glDrawArrays(GL_TRIANGLES, 0, count / 7);
}

/* color 4 RED GREEN BLUE ALPHA, of the vertices from here on */
static void set_color(void) {
    int count;
    glVertexAttrib4fv(3, numbers(&count));
}

/* cull WHETHER, of front faces */
static void set_cull(void) {
    glCullFace(GL_FRONT);
    (number() != 0 ? glEnable : glDisable)(GL_CULL_FACE);
}

/* save SIZE FILE */
static void save(void) {
    static unsigned char row[4 * 4096];
    const int size = (int)number();
    FILE *file = fopen(word(), "wb");
    for (int y = size - 1; y >= 0; y--) {
        glReadPixels(0, y, size, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        fwrite(row, 4, (size_t)size, file);
    }
    fclose(file);
}

int main(void) {
    static const struct {
        const char *name;
        void (*run)(void);
    } commands[] = {{"program", make_program}, {"uniform", set_uniform}, {"texture", make_texture},
                    {"target", set_target},    {"draw", draw},           {"save", save},
                    {"color", set_color},      {"cull", set_cull}};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version)))
        return 1;
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glVertexAttrib4f(3, 1, 1, 1, 1);
    for (const char *name; (name = word());)
        for (size_t i = 0; name && i < sizeof commands / sizeof commands[0]; i++)
            if (strcmp(name, commands[i].name) == 0) {
                commands[i].run();
                name = NULL;
            }
    return 0;
}
