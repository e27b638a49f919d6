-- HTTP comes last, because its answer is taken to mean that the server is ready.
SYSTEM START LISTEN TCP;
SYSTEM START LISTEN HTTP;
