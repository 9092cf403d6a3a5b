from leafgui.runtime import share_the_cores

share_the_cores()  # As the app does, and before anything imports NumPy.
