// Linked to the same libraries as the command, to time what loading them costs.
int main() {}
