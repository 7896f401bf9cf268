class PlotRegister:
    def __init__(self):
        self.tenants = {}

    def rent(self, plot, name):
        if plot in self.tenants:
            return False
        self.tenants[plot] = name
        return True

    def give_up(self, plot):
        return self.tenants.pop(plot, None)

    def plots_of(self, name):
        return sorted(plot for plot, tenant in self.tenants.items() if tenant == name)
